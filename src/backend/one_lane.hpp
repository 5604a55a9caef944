#pragma once

#include "backend/invoke.hpp"
#include "physics/site.hpp"

namespace cruor {

/// A lane pass as a pass over single particles, for back ends with one lane.
template <class Pass>
struct OnOneLane {
  static constexpr const char* name = Pass::name;

  Pass pass;

  CRUOR_INLINE auto operator()(const State& state, int i) const {
    return pass(state, SingleSite{i});
  }
};

/// How many items a launch must allow for, when only the device knows their count.
inline int most_items(const State& state, ControlField count) {
  if (count == &Control::gauging) return state.sources.count;
  return count == &Control::probing ? state.probes.count : state.capacity;
}

/// The GPU's warp, which is how many lists it interleaves.
inline constexpr int warp_width = 32;

}  // namespace cruor
