#pragma once

#include <span>
#include <vector>

#include "surgery/haptics.hpp"
#include "world/bleeders.hpp"

namespace cruor {

/// One soft tissue in a world. Solids press it and tools cut it. It meets the liquid as a host's
/// tissue does, through a solid that deforms.
class Organ {
 public:
  /// All must outlive it. `jobs` may be null, and so may a tissue of the same form.
  Organ(const Layout& layout, Simulation& simulation, Scenery& scenery, std::size_t index,
        JobSystem* jobs, const SoftTissue* twin);

  /// Does what the tools have done since the last call, and sets the tissue on its way through the
  /// next `seconds`. `worked` is each tool's activation times the time since then.
  void advance(double seconds, std::span<const double> worked, const TissueHeat* heat);

  /// Puts a solid where it now is, with no sweep and no cut.
  void teleport(int solid);
  void wake() { tissue_.set_gravity(layout_.definition.gravity); }

  void exchange(const Archive& archive);

  int solid() const { return solid_; }
  const SoftTissue& tissue() const { return tissue_; }

  double cut_area() const;  ///< m2 at rest, of the faces that have a supply of blood

  /// What the tissue does to a solid, with the torque about its pivot.
  Wrench reaction(int solid) const;
  double removed_by(std::size_t tool) const { return removed_[tool]; }  ///< m3

 private:
  struct Obstacle {
    int solid, index;
    int blade_of = -1;  ///< the scalpel whose blade it is; it presses only while that is off
    bool is_away = blade_of >= 0;
  };

  void add_obstacles();
  void take_loads(double renewal);
  void operate(std::size_t tool, double worked, double renewal);
  void cut(std::size_t tool, const Blade& before, const Blade& after, double renewal);
  bool is_clear(std::size_t scalpel) const;
  void move_obstacles(double time, std::span<const double> worked);
  bool follow_edits();

  const Layout& layout_;
  const Simulation& simulation_;
  const Scenery& scenery_;
  int solid_;
  Deformable& surface_;
  SoftTissue tissue_;
  std::vector<Obstacle> obstacles_;
  std::vector<Stumps> stumps_;
  std::optional<Ooze> ooze_;

  std::vector<Pose<double>> poses_;  ///< of each tool, at the last call
  std::vector<double> removed_;
  std::vector<Vec3d> resistances_;  ///< N on each tool, from cutting
  double toughness_;
  double time_ = layout_.start;

  // For each vertex of the surface, as of `version_`.
  std::uint64_t version_;
  std::vector<std::uint32_t> ids_;
  std::vector<Vec3d> loads_;  ///< N
  TriangleMesh before_;       ///< the step
};

}  // namespace cruor
