#pragma once

#include <string>
#include <vector>

#include "backend/cpu/targets.hpp"

namespace cruor {

struct InstructionSet {
  std::string name;
  CpuTarget target;
};

/// Those that this build has and this processor runs, best first.
std::vector<InstructionSet> instruction_sets();

}  // namespace cruor
