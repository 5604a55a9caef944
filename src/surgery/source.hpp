#pragma once

#include <cstdint>

#include "geometry/bvh.hpp"
#include "geometry/motion.hpp"

namespace cruor {

/// One particle's share of an opening, at the starting pose of the solid that carries it.
struct Outlet {
  Vec3f position, direction;
};

struct Activation {
  double time, value;
};

/// A heartbeat: a quick systolic peak of 1 and a longer trough, with a mean of zero. Three
/// harmonics.
CRUOR_INLINE double heartbeat(double phase) {
  const double angle = 2 * pi * (phase - 0.25);
  return (::cos(angle) + 0.45 * ::cos(2 * angle) + 0.15 * ::cos(3 * angle)) / 1.6;
}

/// An opening that releases a particle each time a particle's volume has flowed, from each of its
/// outlets in turn. So the volume is exact however narrow the opening is, and whatever covers it.
struct Source {
  const Outlet* outlets = nullptr;
  int outlet_count = 0;
  Bvh tree;  ///< over the outlets, each as a triangle with no size whose `piece` is its index
  Bounds<float> reach;                     ///< of its buds
  const Activation* activation = nullptr;  ///< at least one key
  int activation_count = 0;
  int solid = -1;  ///< that carries it, if any
  int material = 0;
  double flow = 0;  ///< particles a second, the mean over a beat
  double pulse_rate = 0, pulse_amplitude = 0;
  double start = 0, stop = 0;
  float advance = 0;  ///< m that the stream moves on for each particle released

  double flowed = 0;       ///< particles so far, with the fraction
  double flowed_next = 0;  ///< the same, at the end of the step under way
  float presence = 0;      ///< of its buds, which fade in as it starts and out as it stops
  int first_newborn = 0;   ///< where its particles start among those of this step

  /// A particle is released when half of it has flowed.
  static CRUOR_INLINE std::int64_t released(double amount) { return ::llround(amount); }

  CRUOR_INLINE double activation_at(double time) const {
    const int k = key_before(activation, activation_count, time);
    const Activation& from = activation[k];
    if (time <= from.time || k + 1 == activation_count) return from.value;
    const Activation& to = activation[k + 1];
    return from.value + (to.value - from.value) * (time - from.time) / (to.time - from.time);
  }

  CRUOR_INLINE double pulse_at(double time) const {
    return pulse_amplitude > 0 ? 1 + pulse_amplitude * heartbeat(pulse_rate * (time - start)) : 1;
  }

  /// The particles that flow in an interval, by two-point Gauss quadrature between activation keys.
  CRUOR_INLINE double flow_during(double from, double to) const {
    from = max(from, start);
    to = min(to, stop);
    double total = 0;
    for (int k = key_before(activation, activation_count, from); from < to; ++k) {
      const double end = k < activation_count ? clamp(activation[k].time, from, to) : to;
      const double middle = (from + end) / 2, half = (end - from) / 2;
      for (int side = -1; side <= 1 && half > 0; side += 2) {
        const double time = middle + side * half * 0.5773502691896258;
        total += half * activation_at(time) * pulse_at(time);
      }
      from = end;
    }
    return flow * total;
  }

  /// The longest step that follows the pulse, and moves the stream at most `travel`.
  CRUOR_INLINE double longest_step(double from, double to, double travel) const {
    if (flow_during(from, to) <= 0) return to - from;
    const double by_speed = travel / (advance * flow * (1 + pulse_amplitude));
    return pulse_amplitude > 0 ? min(by_speed, 1 / (16 * pulse_rate)) : by_speed;
  }
};

}  // namespace cruor
