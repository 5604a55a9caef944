#pragma once

#include <cstdint>

#include "world/definition.hpp"

namespace cruor::validate {

/// A few hundred particles among whatever a user might put with them. The first solid is the floor
/// or the container.
struct RandomScene {
  WorldDefinition world;
  double duration = 0;  ///< s
  double tick = 0;      ///< s: about the step that its liquids take at rest
  double drive = 0;     ///< m/s: the fastest that a solid, a source or a start moves anything
  double size = 0;      ///< m across
};

/// The same for the same arguments. Chance may leave a fluid no room or bury a source, which a
/// world refuses; the next `attempt` is then another scene.
RandomScene random_scene(std::uint64_t seed, int attempt);

}  // namespace cruor::validate
