#include "backend/backend.hpp"

#include "world/input_error.hpp"

namespace cruor {

std::unique_ptr<Backend> make_backend(const Execution& execution) {
  if (execution.backend == BackendKind::cpu) return make_cpu_backend(execution);
  throw InputError("backend", "not built");
}

}  // namespace cruor
