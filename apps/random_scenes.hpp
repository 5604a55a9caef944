#pragma once

#include "validate.hpp"

namespace cruor {

/// Throws if a scene breaks an invariant, once every one has run.
void run_random_scenes(const ValidateOptions& options);

}  // namespace cruor
