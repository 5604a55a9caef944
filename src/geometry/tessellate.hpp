#pragma once

#include "geometry/shape.hpp"
#include "math/pose.hpp"

namespace cruor {

/// Triangles that show a shape at a pose, facing outwards. A plane is cut down to `domain`.
/// `segments` go round a circle, and are a multiple of 4; 48 sag by 0.2 % of the radius.
TriangleMesh tessellate(const Shape& shape, const Pose<double>& pose, const Bounds<double>& domain,
                        std::uint32_t segments = 48);

}  // namespace cruor
