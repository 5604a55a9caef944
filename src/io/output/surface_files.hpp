#pragma once

#include <string>

#include "surface/surface_mesh.hpp"

// A liquid's surface as a file, in world coordinates. See also vtu.hpp.
namespace cruor {

/// Binary, with positions and normals as floats.
std::string surface_ply(const SurfaceMesh& mesh);

std::string surface_obj(const SurfaceMesh& mesh);

}  // namespace cruor
