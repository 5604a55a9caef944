#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/motion.hpp"
#include "geometry/region.hpp"
#include "surgery/opening.hpp"
#include "world/definition.hpp"

namespace cruor {

/// The keys, after the implied one at time 0.
std::vector<Keyframe> keyframes_of(const std::vector<MotionKey>& motion);

/// A completed definition, with its geometry in floats relative to an origin near the liquid.
/// Floats about a far origin would move in steps too coarse for slow liquid.
struct Layout {
  /// Meshes that an `earlier` layout has made ready about the same origin are shared with it.
  explicit Layout(WorldDefinition completed, std::optional<Vec3d> given_origin = {},
                  const Layout* earlier = nullptr);

  WorldDefinition definition;
  Vec3d origin{};
  float spacing;
  Vec3f up;  ///< against gravity; y if there is none
  Bounds<float> domain;
  std::vector<Region> solids;
  std::vector<std::vector<Keyframe>> keyframes;  ///< for each solid
  std::vector<bool> is_driven;  ///< whether a solid's keyframes are a host's, and not its own
  double start = 0;             ///< the time at which it takes effect

  /// A source's opening is laid out once, and stays as it is whatever moves or turns later.
  const Opening& opening(std::size_t source) const;

  /// The keyframes that a host has given, and the openings.
  void exchange(const Archive& archive);

  Vec3f place(Vec3d point) const { return cast<float>(point - origin); }
  Region region(const Shape& shape) const { return {shape, false, origin, definition.spacing}; }
  Motion motion(std::size_t solid) const;
  Pose<float> pose(std::size_t solid, double time) const {
    return cast<float>(motion(solid).pose_at(time));
  }
  /// The same in the world's coordinates.
  Pose<double> world_pose(std::size_t solid, double time) const;

  /// Whether it is a tool, has keys, or is deformable.
  bool may_move(std::size_t solid) const {
    const SolidDefinition& own = definition.solids[solid];
    return own.of_tool || own.deformable || !keyframes[solid].empty();
  }

  /// The point, or one `gap` off any open mesh that it is nearer to than that. If it
  /// lies right on one, it goes to the side that `hint` points to.
  Vec3f off_sheets(Vec3f point, float gap, Vec3f hint, double time) const;

  /// The first still solid, other than a tool, whose surface is within `reach` of a point that is
  /// not inside it; or -1.
  int solid_under(Vec3f point, float reach) const;

  double particle_volume() const { return definition.spacing * square(definition.spacing); }
  int material_index(const std::string& name) const;
  int solid_index(const std::string& name) const;  ///< -1 if there is none of that name

 private:
  mutable std::vector<std::optional<Opening>> openings_;
};

}  // namespace cruor
