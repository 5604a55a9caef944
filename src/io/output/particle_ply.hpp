#pragma once

#include <span>
#include <string>

#include "world/world.hpp"

namespace cruor {

/// One frame of particles, as a binary PLY file.
std::string particle_ply(std::span<const Particle> particles);

}  // namespace cruor
