#pragma once

#include "geometry/motion.hpp"

namespace cruor {

struct Activation {
  double time, value;
};

/// When a source or a tool works, and how hard.
struct Schedule {
  Activation* keys = nullptr;  ///< at least one
  int count = 0;
  double start = 0, stop = 0;

  CRUOR_INLINE double activation_at(double time) const {
    const int k = key_before(keys, count, time);
    const Activation& from = keys[k];
    if (time <= from.time || k + 1 == count) return from.value;
    const Activation& to = keys[k + 1];
    return from.value + (to.value - from.value) * (time - from.time) / (to.time - from.time);
  }

  /// The integral of the activation times `rate(time)`, by two-point Gauss quadrature between keys.
  template <class Rate>
  CRUOR_INLINE double integral(double from, double to, Rate rate) const {
    from = max(from, start);
    to = min(to, stop);
    double total = 0;
    for (int k = key_before(keys, count, from); from < to; ++k) {
      const double end = k < count ? clamp(keys[k].time, from, to) : to;
      const double middle = (from + end) / 2, half = (end - from) / 2;
      for (int side = -1; side <= 1 && half > 0; side += 2) {
        const double time = middle + side * half * 0.5773502691896258;
        total += half * activation_at(time) * rate(time);
      }
      from = end;
    }
    return total;
  }
};

}  // namespace cruor
