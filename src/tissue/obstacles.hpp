#pragma once

#include "geometry/region.hpp"
#include "tissue/boundary.hpp"
#include "tissue/contact.hpp"

namespace cruor::tissue {

/// A rigid shape that the tissue cannot enter.
class Obstacle {
 public:
  Obstacle(const Shape& shape, bool hollow, double friction, const Lattice& lattice);

  void move(const Pose<double>& pose, bool teleport);
  bool moved() const { return moved_; }

  /// Adds the points of the surface that it may touch in this step. `fall` is how far gravity
  /// alone takes a piece in it.
  void find_contacts(int index, const Voxels& grid, const Elements& body, const Boundary& boundary,
                     float duration, float fall, Contacts& contacts);
  /// Ends the next sweep at this share of the way that is left.
  void aim(float share);
  /// The next sweep starts from where that one ended.
  void finish_step();

  void exchange(const Archive& archive);

  TissueReaction reaction;  ///< with the torque about the lattice's origin

 private:
  /// What a point at rest in the world meets as the obstacle sweeps.
  struct Meeting {
    Vec3f normal;
    float gap, sunk;
  };

  Wall nearest(Vec3f local) const;
  Meeting meet(Vec3f point) const;

  bool surely_beyond(Vec3f point, float distance) const;
  Bounds<float> swept_bounds() const;

  Vec3d center_;  ///< of its shape as given; its own frame starts there
  Vec3d origin_;
  Region region_;
  float friction_, voxel_;
  float padding_ = 0;  ///< by which it is thickened, if it is too thin for the surface to feel
  int divisions_ = 1;  ///< of each edge of the surface, so that it cannot come between the points
  Pose<float> from_, to_;  ///< of one sweep
  Pose<float> goal_;       ///< of the whole step
  bool moved_ = true;
  std::vector<float> gaps_;  ///< of each vertex
};

}  // namespace cruor::tissue
