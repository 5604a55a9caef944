#pragma once

#include <string>
#include <vector>

#include "backend/execution.hpp"
#include "surface/surface_mesh.hpp"

namespace cruor {

struct MeshingOptions {
  std::vector<std::string> particles;  ///< files, folders or patterns
  std::string spacing;                 ///< a quantity
  std::string out;
  SurfaceOptions surface{.attributes = false};
  Execution execution;
};

/// `cruor surface`
void mesh_particle_files(const MeshingOptions& options);

}  // namespace cruor
