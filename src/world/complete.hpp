#pragma once

#include "world/definition.hpp"

namespace cruor {

/// Checks a definition and fills in its defaults: the domain, pivots, diameters, an entry for
/// each preset material in use, and an interface for each pair in use. A shape constraint clears
/// its material's viscosity and thinning. Completing the result again changes nothing.
/// Throws InputError, whose place is a path such as "sources[0].on".
WorldDefinition complete(WorldDefinition definition);

/// Whether there is or may be liquid of a material.
bool is_in_use(const MaterialDefinition& material, const WorldDefinition& world);

/// Takes out what completing it added for its eye, tissues and tools.
void disembody(WorldDefinition& world);

}  // namespace cruor
