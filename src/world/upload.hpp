#pragma once

#include "backend/arena.hpp"
#include "world/layout.hpp"

namespace cruor {

/// A state with everything but particles: settings, materials, solids, sources, drains and probes.
State upload_scene(const Layout& layout, const Backend::Traits& traits, Arena& memory);

}  // namespace cruor
