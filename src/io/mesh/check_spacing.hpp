#pragma once

#include <span>

#include "math/vec3.hpp"

namespace cruor {

/// Throws InputError, with no place, if these cannot be the particles of a liquid at this spacing.
/// The message names the likely mistake: a radius, or a wrong unit.
void check_spacing(std::span<const Vec3d> particles, double spacing);

}  // namespace cruor
