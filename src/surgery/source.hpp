#pragma once

#include <cstdint>

#include "geometry/bvh.hpp"
#include "physics/kernel.hpp"
#include "surgery/blockage.hpp"
#include "surgery/schedule.hpp"

namespace cruor {

/// One particle's share of an opening, at the starting pose of the solid that carries it.
struct Outlet {
  Vec3f position, direction;
  int detour = 0;  ///< if it is sealed or pressed shut, how many turns on the next open one is
  Vec3f shift{};   ///< on a solid that deforms: its way through the present move, from `position`
};

/// A heartbeat: a quick systolic peak of 1 and a longer trough, with a mean of zero. Three
/// harmonics.
CRUOR_INLINE double heartbeat(double phase) {
  const double angle = 2 * pi * (phase - 0.25);
  return (::cos(angle) + 0.45 * ::cos(2 * angle) + 0.15 * ::cos(3 * angle)) / 1.6;
}

/// What drives a source: a flow, or a pressure that is spent as `linear` q + `quadratic` q^2 on a
/// flow of q particles a second.
struct Drive {
  double flow = 0;                   ///< the mean over a beat
  double pressure = 0, ambient = 0;  ///< Pa; the first is the mean over a beat
  double linear = 0, quadratic = 0;  ///< the second is 0 for a given flow

  /// Particles a second, where the pulse is at this multiple of its mean.
  CRUOR_INLINE double flow_at(double pulse) const {
    if (quadratic == 0) return flow * pulse;
    const double excess = pressure * pulse - ambient;
    return excess > 0 ? 2 * excess / (linear + sqrt(square(linear) + 4 * quadratic * excess)) : 0;
  }
};

/// An opening that releases a particle each time a particle's volume has flowed, from each of its
/// outlets in turn. So the volume is exact however narrow the opening is, and whatever covers it.
struct Source {
  static constexpr float bud_reach = Kernel::support + 0.5F;  ///< spacings from an outlet

  Outlet* outlets = nullptr;
  int outlet_count = 0;
  Bvh tree;  ///< over the outlets, each as a triangle with no size whose `piece` is its index
  Bounds<float> reach;  ///< of its buds
  Schedule schedule;
  int solid = -1;  ///< that carries it, if any
  int material = 0;
  Drive drive;
  double pulse_rate = 0, pulse_amplitude = 0;
  float advance = 0;        ///< m that the stream moves on for each particle released
  bool jets = false;        ///< whether it is so thin and fast that its particles may fly ahead
  float openness = 1;       ///< the share of its flow that instruments, cautery and clots leave
  float pressed = 0;        ///< the share that it would have as well, but for instruments
  bool is_metered = false;  ///< whether the host fits its drive to the room that there is

  double flowed = 0;       ///< particles so far, with the fraction
  double flowed_next = 0;  ///< the same, at the end of the step under way
  int first_newborn = 0;   ///< where its particles start among those of this step
  bool crowded = false;    ///< whether a jet's last particle found something in its way
  bool flying = false;     ///< whether this step's particles fly

  // Its buds: see surgery/outlets.hpp. Amounts are in particles.
  float swell = 0;   ///< how fast they grow in the step under way, all together
  float primed = 0;  ///< what has flowed into them since it started, up to one for each outlet
  float delay = 0;   ///< what must, before the first is released
  double owed = 0, owed_next = 0;  ///< what that has put off
  bool wet = false;                ///< whether liquid was in their way in the last step
  int touched = 0;                 ///< the same in this one

  // See surgery/room.hpp.
  float yield = 1;        ///< the share of its flow that the liquid gives way to
  float capacity = 0;     ///< particles that its chamber holds, or 0 if that is not sealed
  double ceiling = huge;  ///< what `flowed` may come to before that chamber is full
  Blockage blockage, blockage_next;

  /// A particle is released when half of it has flowed.
  static CRUOR_INLINE std::int64_t released(double amount) { return ::llround(amount); }

  CRUOR_INLINE double pulse_at(double time) const {
    if (pulse_amplitude == 0) return 1;
    return 1 + pulse_amplitude * heartbeat(pulse_rate * (time - schedule.start));
  }

  CRUOR_INLINE double top_speed() const { return advance * drive.flow_at(1 + pulse_amplitude); }

  /// The particles that flow in an interval.
  CRUOR_INLINE double flow_during(double from, double to) const {
    return openness == 0 ? 0 : openness * driven_during(from, to);
  }

  /// The same if nothing were in the way.
  CRUOR_INLINE double driven_during(double from, double to) const {
    return schedule.integral(
        from, to, [&](double time) __attribute__((always_inline)) {
          return drive.flow_at(pulse_at(time));
        });
  }

  /// Sets what a step would let flow, and what it would hold back.
  CRUOR_INLINE void plan_flow(double from, double to, bool uncovered) {
    const double driven = openness + pressed > 0 ? driven_during(from, to) : 0;
    const double due = openness * driven;
    const double room = uncovered ? max(ceiling - flowed, 0.0) : 0, flow = min(yield * due, room);
    const double repaid =
        min(min(owed, room - flow), 0.25 * yield * openness * drive.flow_at(1) * (to - from));
    flowed_next = flowed + flow + repaid;
    owed_next = owed - repaid;
    const Blocked cause = pressed * driven > due - flow ? Blocked::pressed
                          : flow == due                 ? Blocked::no
                          : uncovered                   ? Blocked::full
                                                        : Blocked::covered;
    blockage_next = {cause, cause == Blocked::no ? blockage.last : cause,
                     blockage.withheld + pressed * driven + (due - flow)};
  }

  /// As it starts under liquid, the first particles wait for their buds to make room: for half a
  /// turn of the outlets, or a few calm steps if that is less. What is put off follows soon after.
  CRUOR_INLINE void prime(float step, float calm_step) {
    const double flow = flowed_next - flowed;
    swell = static_cast<float>(flow / step);
    delay =
        wet && !flying ? min(0.5F * static_cast<float>(outlet_count), 3 * calm_step * swell) : 0;
    const double put_off = clamp<double>(delay - primed, 0, flow);
    flowed_next = put_off == flow ? flowed : flowed_next - put_off;
    owed_next += put_off;
  }

  /// Ends each step, and each round of settling. A jet that is not running has no particle to look
  /// ahead with, so any liquid near it counts as in its way.
  CRUOR_INLINE void note_liquid() {
    wet = touched != 0;
    touched = 0;
    if (swell == 0) crowded = wet;
  }

  /// Its buds fade away while it is stopped, or nothing is in its way.
  CRUOR_INLINE void finish_step(float step, float easing_time) {
    const auto count = static_cast<float>(outlet_count);
    const float fading = 0.05F * count * step / easing_time;
    primed = clamp(primed + (swell > 0 && wet ? swell * step : -fading), 0.0F, count);
    flowed = flowed_next, owed = owed_next, blockage = blockage_next;
  }

  /// The longest step that follows the pulse, and moves a stream that does not fly at most
  /// `travel`.
  CRUOR_INLINE double longest_step(double from, double to, double travel) const {
    if (flow_during(from, to) <= 0 && !(owed > 0 && openness > 0)) return to - from;
    const double by_speed = flying ? to - from : travel / (openness * top_speed());
    return pulse_amplitude > 0 ? min(by_speed, 1 / (16 * pulse_rate)) : by_speed;
  }
};

}  // namespace cruor
