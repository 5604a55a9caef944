#pragma once

#include "geometry/shape.hpp"

namespace cruor {

/// A closed ball about the origin, whose radius varies by 4 %.
Mesh lumpy_ball(double radius, double triangles);

}  // namespace cruor
