#pragma once

#include <filesystem>
#include <string>

#include "geometry/shape.hpp"

namespace cruor {

/// Reads OBJ, STL, PLY, glTF/GLB or VTK polydata, in the file's own units and axes, with node
/// transforms applied. A non-empty `part` keeps only the node or object of that name.
/// Throws InputError, whose place is the file.
TriangleMesh read_mesh(const std::filesystem::path& file, const std::string& part = {});

}  // namespace cruor
