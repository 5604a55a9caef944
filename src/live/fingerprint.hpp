#pragma once

#include <string>

#include "io/scene/scene.hpp"

namespace cruor {

/// Equal for two scenes whose liquids do the same, wherever their files lie. It leaves out what
/// only watches: the duration, frame rate, probes, surfaces, cameras, lights and appearances.
std::string fingerprint_of(const Scene& scene);

}  // namespace cruor
