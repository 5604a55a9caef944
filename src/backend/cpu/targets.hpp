#pragma once

#include "backend/job_system.hpp"
#include "backend/profile.hpp"
#include "physics/state.hpp"
#include "surface/meshing.hpp"

// What passes between the baseline code and the objects for each instruction set.
namespace cruor {

/// Alone on its cache line.
struct alignas(64) PartTally {
  Tally tally;
};

class RadixSort;

struct CpuContext {
  const State* state;
  JobSystem* jobs;
  int threads;
  Profile* profile;
  RadixSort* sort;
  PartTally* tallies;  ///< one for each thread
};

CRUOR_INLINE int parts_for(const CpuContext& context, int count) {
  constexpr int worth_a_thread = 128;
  return clamp(count / worth_a_thread, 1, context.threads);
}

/// Calls `work(part, first, end)` for about equal shares of `count` items, each of which starts at
/// a multiple of 16. Returns the number of parts.
template <class Work>
CRUOR_INLINE int share_out(const CpuContext& context, int count, const Work& work) {
  const int parts = parts_for(context, count);
  const int share = ((count + parts - 1) / parts + 15) / 16 * 16;
  const auto job = [&](int part) {
    work(part, min(part * share, count), min((part + 1) * share, count));
  };
  using Job = decltype(job);
  if (parts == 1) {
    job(0);
  } else {
    context.jobs->parallel_for(
        parts, [](const void* erased, int part) { (*static_cast<const Job*>(erased))(part); },
        &job);
  }
  return parts;
}

/// Calls `visit(i)` for one part's items, where parts take turns at short stretches, so that none
/// gets all the costly ones.
template <class Visit>
CRUOR_INLINE void take_turns(const CpuContext& context, int count, int part, const Visit& visit) {
  const int length = max(count / 256, 64), stride = length * parts_for(context, count);
  for (int first = length * part; first < count; first += stride) {
    for (int i = first; i < min(first + length, count); ++i) visit(i);
  }
}

void sort_keys(const CpuContext& context, const KeySort& keys);

struct CpuTarget {
  int width;
  void (*step)(const CpuContext&);
  void (*mesh)(const CpuContext&, MeshingPass, const Meshing&, int count);
};

// Data, not functions, so that naming one runs none of its instructions.
extern const CpuTarget avx512_target, avx2_target, neon_target, baseline_target;

}  // namespace cruor
