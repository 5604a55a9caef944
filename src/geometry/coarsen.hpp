#pragma once

#include "geometry/shape.hpp"

namespace cruor {

/// The shape without triangles that are far finer than particles can feel, as each particle would
/// visit hundreds. What was closed stays closed, rims stay where they are, and the surface moves by
/// under 0.04 spacings.
Shape coarsen(const Shape& shape, double spacing);

}  // namespace cruor
