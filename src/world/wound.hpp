#pragma once

#include <optional>
#include <vector>

#include "surgery/tissue_heat.hpp"
#include "world/outlet_feed.hpp"
#include "world/scenery.hpp"

namespace cruor {

/// A vessel is sealed when its wall is cooked to a depth of this share of its own width.
inline constexpr float sealing_depth = 0.75F;

/// The instruments at one time, as they press on what bleeds.
class Pressing {
 public:
  /// The layout must outlive it.
  Pressing(const Layout& layout, double time);

  /// The share of an opening's flow that they leave.
  float open_at(Vec3f point, float width) const;

 private:
  const Layout& layout_;
  std::size_t first_body_;
  std::vector<Pose<float>> poses_;
};

/// The clot that closes a slow wound.
class Plug {
 public:
  /// Lets `seconds` pass, and returns the share of the flow that it leaves.
  float openness(const Layout& layout, const Source& source, float seconds);

  /// Fresh bleeding undoes a share of it.
  void loosen(double share) { age_ *= 1 - share; }

  void exchange(const Archive& archive);

 private:
  double age_ = 0, flowed_ = 0;
};

/// A source that lies on a solid. Instruments press it, cautery seals it and a clot plugs it. On a
/// solid that deforms, it keeps its place in the material.
class Wound {
 public:
  /// All three must outlive it.
  Wound(const Layout& layout, Simulation& simulation, const Scenery& scenery, int source, int solid,
        std::vector<Outlet> outlets);

  int source() const { return source_; }
  int solid() const { return solid_; }

  /// Takes up any change of its solid's mesh.
  void follow();

  /// Shares of its flow.
  struct Shares {
    float open, pressed;
  };

  /// Lets `seconds` pass. `heat` may be null.
  Shares openness(const Source& source, const Pressing& pressing, const TissueHeat* heat,
                  float seconds);

  void exchange(const Archive& archive);

 private:
  Vec3f position_of(std::size_t outlet) const;

  const Layout* layout_;
  Simulation* simulation_;
  const Scenery* scenery_;
  int source_, solid_;
  std::vector<Outlet> at_rest_, outlets_;
  std::vector<float> damage_;  ///< to the vessel under each outlet
  std::vector<Wall> walls_;    ///< under each outlet, at rest
  Plug plug_;

  // On a solid that deforms.
  std::optional<OutletFeed> feed_;
  std::vector<PliantSheet::Anchor> anchors_;
  std::uint64_t changes_ = 0, version_ = 0;
};

}  // namespace cruor
