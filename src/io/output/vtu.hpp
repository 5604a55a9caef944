#pragma once

#include <span>
#include <string>

#include "world/world.hpp"

namespace cruor {

/// A VTU file with a vertex cell for each particle, and its velocity, pressure, id and material.
std::string liquid_vtu(std::span<const Particle> particles);

/// A VTU file of triangles.
std::string surface_vtu(const TriangleMesh& mesh);

}  // namespace cruor
