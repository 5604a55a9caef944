#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "world/layout.hpp"

namespace cruor {

class Scenery;

/// What a world holds when fluids are poured into it.
struct Present {
  double time = 0;
  std::vector<Vec3f> liquid;
  const Scenery* scenery = nullptr;  ///< with none, solids that deform are as they were defined
};

/// The starting positions for each of the fluids: as many particles as its free volume holds, on a
/// lattice where that fits. Those along a curved or slanted wall still need settling.
/// Throws InputError if a fluid finds no room, or if there would be over `most` particles.
std::vector<std::vector<Vec3f>> fill_fluids(const Layout& layout,
                                            std::span<const FluidDefinition> fluids,
                                            std::size_t most, const Present& present);

}  // namespace cruor
