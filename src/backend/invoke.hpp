#pragma once

#include <type_traits>

#include "backend/profile.hpp"
#include "physics/state.hpp"

// What all launchers share.
namespace cruor {

/// Which of the control block's counts or flags a launch depends on.
using ControlField = int Control::*;

template <class Pass, class Where, class Sums>
CRUOR_INLINE auto invoke(const Pass& pass, const State& state, const Where& where, Sums& sums) {
  if constexpr (std::is_invocable_v<Pass, const State&, Where, Sums&>) {
    return pass(state, where, sums);
  } else {
    return pass(state, where);
  }
}

template <class Pass, class Where, class Sums>
inline constexpr bool measures = !std::is_void_v<decltype(invoke(
    std::declval<Pass>(), std::declval<State>(), std::declval<Where>(), std::declval<Sums&>()))>;

/// Runs a pass on one lane, and gives what it measured, if anything.
template <class Pass, class Where, class Sums>
CRUOR_INLINE Tally tally_of(const Pass& pass, const State& state, const Where& where, Sums& sums) {
  if constexpr (measures<Pass, Where, Sums>) {
    return Tally::of(invoke(pass, state, where, sums));
  } else {
    invoke(pass, state, where, sums);
    return {};
  }
}

/// A stripe of the totals that only one thread writes.
struct OwnStripe {
  std::uint64_t* totals;

  CRUOR_INLINE OwnStripe(const Totals& all, int stripe)
      : totals(all.stripes + static_cast<std::ptrdiff_t>(stripe) * all.stride) {}
  CRUOR_INLINE void add(int slot, std::int64_t amount) const {
    totals[slot] += static_cast<std::uint64_t>(amount);
  }
};

/// Tells a profile, if there is one, how long the enclosing scope takes.
class Timed {
 public:
  inline __attribute__((always_inline)) Timed(Profile* profile, const char* pass)
      : profile_(profile) {
    if (profile_) profile_->begin(pass);
  }
  inline __attribute__((always_inline)) ~Timed() {
    if (profile_) profile_->end();
  }
  Timed(const Timed&) = delete;
  Timed& operator=(const Timed&) = delete;

 private:
  Profile* profile_;
};

}  // namespace cruor
