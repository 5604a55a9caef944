#pragma once

#include <functional>
#include <string>

#include "backend/job_system.hpp"
#include "backend/profile.hpp"

namespace cruor {

enum class BackendKind {
  cpu,    ///< SIMD lanes and threads
  plain,  ///< one lane, in shuffled order, on closed buffers: the GPU's code without a GPU
  cuda
};

/// Where and how a world runs. None of this is part of a scene.
struct Execution {
  BackendKind backend = BackendKind::cpu;
  int threads = 0;               ///< 0 means one for each core
  std::string instruction_set;   ///< empty means the best that this processor has
  JobSystem* jobs = nullptr;     ///< the host's threads, in place of ours
  Profile* profile = nullptr;    ///< if given, it is told the time that each pass takes
  bool direct_launches = false;  ///< for CUDA's tools: kernels run one by one, and not as a graph
  /// If given, it is told what a user should know but is no error, on the thread that steps.
  std::function<void(const std::string&)> warn;
};

}  // namespace cruor
