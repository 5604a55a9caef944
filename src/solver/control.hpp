#pragma once

#include <cstdint>
#include <cstring>

#include "math/scalar.hpp"

namespace cruor {

/// What a pass may return for each particle: a number to sum, and one to take the greatest of.
/// The second is not negative.
template <class Real>
struct Measure {
  Real sum, peak;
};

/// The measures of a whole pass. Both are integers, so the order of threads does not matter.
struct Tally {
  static constexpr float unit = 0x1p30F;

  std::uint64_t sum = 0;   ///< fixed point
  std::uint32_t peak = 0;  ///< a float's bits, which order as it does; NaN is greatest

  CRUOR_INLINE static Tally of(Measure<float> measure) {
    Tally tally{
        static_cast<std::uint64_t>(static_cast<std::int64_t>(min(0x1p60F, measure.sum * unit)))};
    memcpy(&tally.peak, &measure.peak, sizeof(float));
    return tally;
  }

  CRUOR_INLINE Tally operator+(const Tally& other) const {
    return {sum + other.sum, max(peak, other.peak)};
  }

  /// Gives the measure, and starts again from nothing.
  CRUOR_INLINE Measure<float> take() {
    Measure<float> measure{static_cast<float>(static_cast<std::int64_t>(sum)) / unit, 0};
    memcpy(&measure.peak, &peak, sizeof(float));
    *this = {};
    return measure;
  }
};

/// Below the first of these leniencies, solves get no stricter, and steps get shorter instead.
inline constexpr float strict_leniency = 0.2F, least_leniency = 0.05F;
inline constexpr float least_boldness = 0.125F;

/// Why steps do nothing until the host has acted.
enum class Halt { none, needs_particles, needs_slots, needs_wide_slots, unstable };

/// m/s. No liquid of ours outruns its own sound, or bears the pressure that would take.
inline constexpr float speed_of_sound = 1500;

/// What may be wrong with a step, the worst last.
enum class Fault { none, too_fast, crushed, not_finite };

/// The scalars of a solve by conjugate gradients.
struct Descent {
  float scale = 0;  ///< brings its sums near 1, for the tally
  float drive = 0;  ///< the mean change of speed that other forces make
  float first = 0, residual = 0, stride = 0, turn = 0;
  int iteration = 0;
};

/// Every count and decision of a step. It lives with the particles, and single-thread passes keep
/// it, so the host can queue steps without waiting to learn anything.
struct Control {
  double time = 0, end_time = 0, next_time = 0;
  float step = 0;          ///< s
  float natural_step = 0;  ///< what the step would be if no end time cut it short
  /// How far ahead the solver looks: the step, unless that is so short that rounding would be all
  /// the change in density.
  float horizon = 0;
  float easing_time =
      0;  ///< overlaps are eased at this pace, which caution about the step does not raise
  float top_speed = 0;
  float pressure_speed = 0;  ///< the root of pressure over density, where that is high

  // See ceiling.hpp.
  float head = 0;         ///< m: the height of the tallest body at the last census
  float ceiling = 0;      ///< Pa
  int overload = 0;       ///< steps in a row that have looked like a jam
  bool jammed = false;    ///< whether the ceiling holds for every particle
  bool strained = false;  ///< whether it held one back in the last step

  Halt halt = Halt::none;
  Fault fault = Fault::none;  ///< of the last step that was tried
  float failures = 0;         ///< steps with a fault, of late
  int stepping = 0;           ///< whether the step under way does anything

  int room = 0;                  ///< the capacity of the arrays
  int stored = 0;                ///< particles in `Particles`, removed ones included
  int sorting = 0;               ///< the same while stepping, otherwise 0
  int count = 0;                 ///< particles in `Sorted`
  int newborn = 0;               ///< particles that this step adds
  int probing = 0, gauging = 0;  ///< probes and sources to look at
  // Each of these is `count` when its passes are to run, and otherwise 0.
  int census = 0, surveying = 0, implicit = 0, descending = 0, operating = 0, soaring = 0;
  bool tools_work = false;  ///< in this step
  bool warm = false;        ///< whether any liquid is
  float thickest_clot = 0;  ///< m2/s, of those that float
  bool is_implicit = false;
  bool sealed = false;       ///< whether the last census found a sealed chamber
  bool all_sealed = false;   ///< whether it found no other liquid
  float lowest_surface = 0;  ///< its depth, or 0 if there is none
  float jump = 0;            ///< Pa from each phase to the next that sealed chambers leave out
  std::uint64_t imbalance[2] = {};  ///< the sums that steer it, in fixed point
  std::uint64_t bodies = 0;
  Descent descent;
  int longest_list = 0;
  std::uint64_t next_id = 0;

  Tally tally;
  int iterating = 0, iteration = 0;
  int restart = 0;       ///< the iteration at which the acceleration last began anew
  float eigenvalue = 0;  ///< a bound on those of the pressure system, over its diagonal
  float least_residual = 0, reviewed_residual = 0;
  float shove = 0;               ///< the most spacings that pressure moves a particle in this step
  float boldness = 1;            ///< scales the step; it is halved when one must be taken again
  float gain = 0, momentum = 0;  ///< of this pressure iteration
  float compression = 0, peak_compression = 0;  ///< at the start of this step
  float residual_limit = 0;
  float leniency =
      0.5F;  ///< falls while compression is over the tolerance, and rises while it is under
  float renewal = 0;  ///< how far each warm start moves towards this step's pressure

  std::uint64_t steps = 0, particle_steps = 0, iterations = 0, retries = 0;
  double particle_seconds = 0, compression_seconds = 0;

  /// Makes the rest of the step do nothing. It has changed nothing that lasts until particles move.
  CRUOR_INLINE void call_off() {
    stepping = sorting = count = newborn = probing = gauging = iterating = 0;
    census = surveying = implicit = descending = operating = 0;
  }

  CRUOR_INLINE void retry(float new_boldness) {
    boldness = new_boldness;
    ++retries;
    call_off();
  }
};

}  // namespace cruor
