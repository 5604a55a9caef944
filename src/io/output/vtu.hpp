#pragma once

#include <span>
#include <string>

#include "surface/surface_mesh.hpp"
#include "world/world.hpp"

namespace cruor {

/// A VTU file with a vertex cell for each particle, and its velocity, pressure, id and material.
std::string liquid_vtu(std::span<const Particle> particles);

/// A VTU file of triangles, whose points have a normal and whatever attributes the mesh has.
std::string surface_vtu(const SurfaceMesh& mesh);

/// A VTU file of bare triangles.
std::string solid_vtu(const TriangleMesh& mesh);

}  // namespace cruor
