#pragma once

#include <string>

#include "world/world.hpp"

namespace cruor {

/// How a run went.
struct Outcome {
  bool interrupted = false;
  std::string error;  ///< empty unless it failed
  double step_wall_seconds = 0;
  double output_wall_seconds = 0;   ///< meshing, drawing and writing the frames
  std::optional<EyeReadings> eye;   ///< at the last frame
  std::vector<Blockage> blockages;  ///< of each source, at the last frame

  const char* status() const {
    return !error.empty() ? "failed" : interrupted ? "interrupted" : "done";
  }
};

/// The text of summary.json.
std::string summary_json(const World& world, const Outcome& outcome);

}  // namespace cruor
