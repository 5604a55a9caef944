#pragma once

#include "math/atomic.hpp"
#include "physics/site.hpp"

// Groups particles into connected bodies by union-find, so that sums can be taken over each. A pass
// first makes each particle its own parent, or an outsider. Bodies get their numbers in no fixed
// order, but nothing depends on the numbers.
namespace cruor {

inline constexpr int outsider = -1;

/// The root of a particle's tree. On the way, each particle is handed to its grandparent.
CRUOR_INLINE int root_of(int* parent, int i) {
  for (int next = shared_load(parent + i); next != i && next >= 0; next = shared_load(parent + i)) {
    const int after = shared_load(parent + next);
    if (after >= 0 && after != next) shared_store(parent + i, after);
    i = next;
  }
  return i;
}

struct LinkBodies {
  static constexpr const char* name = "bodies";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    int* const parent = state.bodies.parent;
    if (shared_load(parent + i) == outsider) return;
    int own = i;
    SingleSite{i}.for_each_neighbour(state.lists, [&](const SingleSite::Neighbour& neighbour) {
      if (neighbour.index > i) return;
      int other = shared_load(parent + neighbour.index);
      while (other != outsider && other != own) {
        own = root_of(parent, own);
        other = root_of(parent, other);
        const int low = min(own, other), high = max(own, other);
        if (low == high || shared_replace(parent + high, high, low)) own = other = low;
      }
    });
  }
};

/// Gives each root a row of zeroed sums. Its parent becomes the row's number, counted down from -2.
struct NumberBodies {
  static constexpr const char* name = "bodies";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Bodies& bodies = state.bodies;
    if (bodies.parent[i] != i) return;
    const std::uint64_t row = shared_add(&state.control->bodies, 1);
    bodies.parent[i] = -2 - static_cast<int>(row);
    for (int k = 0; k < bodies.width; ++k) bodies.sums[row * bodies.width + k] = 0;
  }
};

struct ForgetBodies {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const { state.control->bodies = 0; }
};

/// The sums of a particle's body, which hold a `Sums`: a struct of floats, in fixed point.
template <class Sums>
class Body {
 public:
  CRUOR_INLINE Body(const State& state, int i) {
    const Bodies& bodies = state.bodies;
    const int number = -2 - shared_load(bodies.parent + root_of(bodies.parent, i));
    row_ = bodies.sums + static_cast<std::ptrdiff_t>(number) * bodies.width;
  }

  template <class Adder>
  CRUOR_INLINE void add(Adder& adder, const Sums& terms) const {
    float values[size];
    memcpy(values, &terms, sizeof(Sums));
    std::int64_t amounts[size];
    for (int k = 0; k < size; ++k) amounts[k] = static_cast<std::int64_t>(unit * values[k]);
    adder.add_to_row(row_, amounts);
  }

  CRUOR_INLINE Sums total() const {
    float values[size];
    for (int k = 0; k < size; ++k)
      values[k] = static_cast<float>(static_cast<std::int64_t>(row_[k])) / unit;
    Sums sums;
    memcpy(&sums, values, sizeof(Sums));
    return sums;
  }

  static constexpr int size = sizeof(Sums) / sizeof(float);
  static_assert(size <= Bodies::widest);

 private:
  static constexpr float unit = 0x1p22F;

  std::uint64_t* row_;
};

}  // namespace cruor
