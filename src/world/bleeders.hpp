#pragma once

#include <vector>

#include "tissue/soft_tissue.hpp"
#include "world/outlet_room.hpp"
#include "world/wound.hpp"

// The two ways in which soft tissue bleeds. Each drives one source.
namespace cruor {

/// What a bleeder looks at, once the tissue has taken a step.
struct SurgicalField {
  const Layout& layout;
  const SoftTissue& tissue;
  const OutletRoom& room;
  const Pressing& pressing;
  const TissueHeat* heat;  ///< null if there has been none
  float seconds;           ///< since the last look

  Vec3f position(const MaterialPoint& point) const { return layout.place(tissue.position(point)); }
  float uncooked(Vec3d rest, float TissueHeat::Scar::*damage) const {
    return heat ? 1 - heat->cooked_at(layout.place(rest), damage) : 1;
  }
};

/// The open ends of one vessel.
class Stumps {
 public:
  Stumps(const Layout& layout, Simulation& simulation, int source, int vessel);

  int source() const { return feed_.index(); }
  void update(const SurgicalField& field);
  void exchange(const Archive& archive);

 private:
  /// Only the two ends that are still joined to the ends of the path bleed.
  static constexpr std::size_t most_stumps = 2;

  /// Returns whether there was room for any.
  bool add_outlets(const SurgicalField& field, const VesselEnd& end);

  int vessel_;
  std::vector<Vec3f> disc_;  ///< of one end's outlets, in spacings
  double area_;              ///< m2 that one end's stream fills
  OutletFeed feed_;
  Plug plug_;
  std::vector<Outlet> outlets_;
  std::uint64_t newest_end_ = 0;
  bool is_open_ = false;
};

/// All the cut faces of a tissue. A few outlets stand for them: each gives one particle, and then
/// goes to another face, drawn by its share of the flow.
class Ooze {
 public:
  /// m. A face loses the blood that would have perfused this much tissue beyond it. The value puts
  /// 4 cm2 of brain at 2 mL/min, which is an ooze on the VIBe scale (Lewis et al. 2017).
  static constexpr double depth = 0.01;

  Ooze(Simulation& simulation, int source);

  int source() const { return feed_.index(); }
  void update(const SurgicalField& field);
  void exchange(const Archive& archive);

 private:
  static constexpr std::size_t most_outlets = 16;

  struct Site {
    MaterialPoint point;
    Vec3f offset;  ///< of its outlet
    Outlet outlet;
  };

  double weigh_patches(const SurgicalField& field);
  std::optional<Site> draw_site(const SurgicalField& field, std::size_t turn);

  OutletFeed feed_;
  Plug plug_;
  std::vector<double> flows_;  ///< m3/s of each patch and those before it
  std::vector<Site> sites_;    ///< in the order of their turns
  std::vector<Outlet> outlets_;
  double area_ = 0;  ///< m2, sealed or not
  std::int64_t released_ = 0;
  std::uint64_t draws_ = 0;
};

}  // namespace cruor
