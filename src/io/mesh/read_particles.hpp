#pragma once

#include <filesystem>
#include <vector>

#include "math/vec3.hpp"

namespace cruor {

/// Whether `read_particles` knows the file's extension.
bool is_particle_format(const std::filesystem::path& file);

/// The positions in a PLY, legacy VTK, VTU or VTP file, all finite; there may be none.
/// Throws InputError, whose place is the file.
std::vector<Vec3d> read_particles(const std::filesystem::path& file);

}  // namespace cruor
