#pragma once

#include "io/scene/scene.hpp"

namespace cruor {

/// The scene with each tool's `start` and `stop` folded into its activation keys. Left alone, it
/// does the same. But a hand replaces those keys, and so can use the tool at any time.
Scene operable(Scene scene);

}  // namespace cruor
