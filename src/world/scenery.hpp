#pragma once

#include <map>

#include "world/deformable.hpp"
#include "world/has_come.hpp"

namespace cruor {

/// The solids as they are now, for questions on the host. It owns those that deform, and plays
/// their sequences. Points are relative to the layout's origin.
class Scenery {
 public:
  /// Both must outlive it.
  Scenery(const Layout& layout, Simulation& simulation);

  /// Starts each sequence's next move, if it is due. Returns when the first of the moves ends.
  double play();
  void drop_sequence(int solid) { players_.erase(solid); }

  void exchange(const Archive& solids);
  bool has_changed() const;  ///< since it was made

  /// Gives each solid a later version than the one of its name had.
  void outdate(const Scenery& earlier);

  /// Null for a rigid solid.
  Deformable* deformable(int solid);
  const Deformable* deformable(int solid) const;

  Pose<float> pose(int solid) const { return layout_.pose(solid, simulation_.control().time); }
  Collider collider(int solid) const;  ///< before its pose

  /// A wall that is beyond `reach` may be given as hugely far away.
  Wall nearest(int solid, Vec3f point, float reach = huge) const;

  /// Where a point would be if it went back with the solid to how that was defined.
  Vec3f to_rest(int solid, Vec3f point) const;

  /// The nearest point of the surface as it was defined, with its cuts, if within `reach`.
  std::optional<Vec3f> surface_at_rest(int solid, Vec3f point, float reach) const;

  std::size_t memory() const;

 private:
  struct Player {
    std::size_t key = 0;  ///< the one that it is on its way to
    bool under_way = false;
  };

  const Layout& layout_;
  Simulation& simulation_;
  std::map<int, Deformable> deformables_;
  std::map<int, Player> players_;
};

}  // namespace cruor
