#pragma once

#include "geometry/shape.hpp"
#include "math/pose.hpp"

namespace cruor {

/// Triangles that show a shape at a pose, facing outwards. A plane is cut down to `domain`.
TriangleMesh tessellate(const Shape& shape, const Pose<double>& pose, const Bounds<double>& domain);

}  // namespace cruor
