#pragma once

#include <vector>

#include "surface/meshing.hpp"

namespace cruor {

/// The triangles for each of the 256 choices of corners inside; bit k of a choice is corner k.
std::vector<CubeCase> make_cube_cases();

}  // namespace cruor
