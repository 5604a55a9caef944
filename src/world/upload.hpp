#pragma once

#include "backend/arena.hpp"
#include "world/layout.hpp"

namespace cruor {

/// A state with everything but particles: settings, materials, solids, sources, drains and probes.
State upload_scene(const Layout& layout, Backend& backend, Arena& memory);

/// Sets all in an uploaded scene that depends on the materials' values, on rates and on
/// gravity, the settings included.
void upload_materials(const Layout& layout, State& state, Backend& backend);

}  // namespace cruor
