#pragma once

#include <type_traits>

#include "backend/profile.hpp"
#include "math/atomic.hpp"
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

CRUOR_INLINE std::uint64_t* stripe_of(const Totals& totals, int stripe) {
  return totals.stripes + static_cast<std::ptrdiff_t>(stripe) * totals.stride;
}

/// The sums of one CPU thread. It has a stripe of the totals to itself. The rows of bodies are
/// shared, so it holds back what it adds to one until it moves on to another.
class ThreadSums {
 public:
  CRUOR_INLINE ThreadSums(const Totals& totals, int stripe) : stripe_(stripe_of(totals, stripe)) {}

  CRUOR_INLINE void add(int slot, std::int64_t amount) const {
    stripe_[slot] += static_cast<std::uint64_t>(amount);
  }

  template <int size>
  CRUOR_INLINE void add_to_row(std::uint64_t* row, const std::int64_t (&amounts)[size]) {
    if (row != row_) flush();
    row_ = row;
    size_ = size;
    for (int k = 0; k < size; ++k) held_[k] += static_cast<std::uint64_t>(amounts[k]);
  }

  CRUOR_INLINE void flush() {
    for (int k = 0; k < size_; ++k) {
      shared_add(row_ + k, held_[k]);
      held_[k] = 0;
    }
    size_ = 0;
  }

 private:
  std::uint64_t* stripe_;
  std::uint64_t* row_ = nullptr;
  std::uint64_t held_[Bodies::widest] = {};
  int size_ = 0;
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
