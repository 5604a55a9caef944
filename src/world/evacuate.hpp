#pragma once

#include "world/scenery.hpp"

namespace cruor {

/// Moves the particles that a solid has landed on to just outside it, each by the shortest way that
/// no other solid bars. One that has none stays. Returns whether any was moved.
bool evacuate(const Layout& layout, const Scenery& scenery, int solid, HostParticles& particles);

}  // namespace cruor
