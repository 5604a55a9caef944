#pragma once

#include <optional>

#include "math/vec3.hpp"

namespace cruor {

/// What lies behind the scene. Its floor takes shadows, but never hides anything.
struct Backdrop {
  bool is_drape = false;       ///< or else tiles
  std::optional<Vec3d> floor;  ///< a point in it, under the action
  double scale = 1;            ///< m, about the height of the picture
};

}  // namespace cruor
