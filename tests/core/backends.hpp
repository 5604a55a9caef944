#pragma once

#include <string>
#include <vector>

#include "backend/backend.hpp"
#include "backend/cpu/instruction_sets.hpp"
#include "world/input_error.hpp"

namespace cruor::testing {

/// Every instruction set that this processor runs, the plain back end, and a GPU if there is one.
inline std::vector<Execution> every_backend() {
  std::vector<Execution> all;
  for (const InstructionSet& set : instruction_sets()) all.push_back({.instruction_set = set.name});
  all.push_back({.backend = BackendKind::plain});
  try {
    make_backend({.backend = BackendKind::cuda});
    all.push_back({.backend = BackendKind::cuda});
    all.push_back({.backend = BackendKind::cuda, .direct_launches = true});
  } catch (const InputError&) {
    // No GPU is present.
  }
  return all;
}

inline std::string name_of(const Execution& execution) {
  return execution.backend == BackendKind::cpu     ? execution.instruction_set
         : execution.backend == BackendKind::plain ? "plain"
         : execution.direct_launches               ? "cuda_direct"
                                                   : "cuda";
}

}  // namespace cruor::testing

/// Declares a suite whose tests run on each back end present, which GetParam() gives.
#define CRUOR_SUITE_FOR_EVERY_BACKEND(Suite)                              \
  using Suite /* NOLINT */ = ::testing::TestWithParam<Execution>;         \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(every_backend()), \
                           [](const auto& test) { return name_of(test.param); })
