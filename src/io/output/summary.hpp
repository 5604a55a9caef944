#pragma once

#include <string>

#include "world/world.hpp"

namespace cruor {

/// How a run went.
struct Outcome {
  bool interrupted = false;
  std::string error;  ///< empty unless it failed
  double step_wall_seconds = 0;
};

/// The text of summary.json.
std::string summary_json(const World& world, const Outcome& outcome);

}  // namespace cruor
