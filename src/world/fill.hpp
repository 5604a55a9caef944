#pragma once

#include <cstddef>
#include <vector>

#include "world/layout.hpp"

namespace cruor {

/// The starting positions for each of the fluids: as many particles as its free volume holds, on a
/// lattice where that fits. Those along a curved or slanted wall still need settling.
/// Throws InputError if a fluid finds no room, or if there would be over `most` particles.
std::vector<std::vector<Vec3f>> fill_fluids(const Layout& layout, std::size_t most);

}  // namespace cruor
