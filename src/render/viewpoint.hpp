#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "math/vec3.hpp"

namespace cruor {

/// A camera or a lamp at one instant.
struct Viewpoint {
  Vec3d position{}, target{}, up{0, 1, 0};
  double fov = 0;  ///< rad, from bottom to top

  double distance() const { return length(target - position); }
  double half_height() const { return distance() * std::tan(fov / 2); }  ///< m, at the target

  /// Unit vectors to the right, upwards and backwards.
  std::array<Vec3d, 3> axes() const {
    const Vec3d back = unit(position - target);
    const Vec3d across = cross(unit(up), back);
    const Vec3d right = length(across) > 1e-7 ? unit(across) : perpendicular(back);
    return {right, cross(back, right), back};
  }
};

struct Lamp {
  Viewpoint aim;    ///< its fov is that of the shadow map
  double beam = 0;  ///< rad across; 0 for a lamp that shines all round
  Vec3d color{};    ///< linear; 1 shows white at the target as white
  double diameter = 0;
  std::array<int, 2> shadow_resolution{};  ///< 0 for a lamp at the lens, whose shadows are hidden
};

struct Lighting {
  /// Those with shadows come first, and are three at most. Liquids shade only the very first.
  std::vector<Lamp> lamps;
  double room = 1;  ///< scales the light that comes from all around
};

}  // namespace cruor
