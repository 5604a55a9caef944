#include "backend/cpu/instruction_sets.hpp"

namespace cruor {

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
  if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    sets.push_back({"avx512", avx512_target});
  }
  if (avx2) sets.push_back({"avx2", avx2_target});
#elif defined(__aarch64__)
  sets.push_back({"neon", neon_target});
#endif
  sets.push_back({"baseline", baseline_target});
  return sets;
}

}  // namespace cruor
