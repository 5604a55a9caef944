#pragma once

#include "world/definition.hpp"

namespace cruor {

/// Fills in the interfaces of a checked definition, and adds one for every other pair of materials
/// that its fluids and sources use. Throws InputError if miscibility is not transitive among those.
void complete_interfaces(WorldDefinition& world);

}  // namespace cruor
