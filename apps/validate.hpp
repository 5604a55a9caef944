#pragma once

#include "commands.hpp"

namespace cruor {

struct ValidateOptions {
  std::vector<std::string> cases;  ///< names, or their beginnings; none means all
  std::string out = "out/validate";
  bool coarse = false;
  bool list = false;
  std::string pressure = "pcisph";
  std::uint64_t random = 0, seed = 0;  ///< how many random scenes to run in place of the cases
  bool write_scenes = false;
  Execution execution;
};

/// Throws if a check fails, once every case has run.
void run_validation(const ValidateOptions& options);

}  // namespace cruor
