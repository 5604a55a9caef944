#include "backend/backend.hpp"

#include "world/input_error.hpp"

namespace cruor {

std::unique_ptr<Backend> make_backend(const Execution& execution) {
  if (execution.backend == BackendKind::cpu) return make_cpu_backend(execution);
  if (execution.threads > 1 || execution.jobs || !execution.instruction_set.empty()) {
    throw InputError("backend", "only the cpu back end takes threads or an instruction set");
  }
  if (execution.backend == BackendKind::plain) return make_plain_backend(execution);
#ifdef CRUOR_WITH_CUDA
  return make_cuda_backend(execution);
#else
  throw InputError("backend",
                   "this build has no CUDA back end; build it again where nvcc 13 or later is "
                   "installed, or use the cpu back end");
#endif
}

}  // namespace cruor
