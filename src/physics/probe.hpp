#pragma once

#include "physics/sorting.hpp"

namespace cruor {

/// Reads pressure at a point from a weighted linear fit to the particles in sight of it. A mean would
/// read too low on a wall, where all of them lie to one side.
struct ReadProbe {
  static constexpr const char* name = "probes";

  CRUOR_INLINE void operator()(const State& state, int index) const {
    PressureProbe& probe = state.probes[index];
    const float spacing = state.settings.spacing, radius = 3.5F * spacing;
    float total = 0, mean = 0, nearest = huge;
    Vec3f center{}, trend{}, spread[3] = {};
    for_each_within(state, probe.position, radius, [&](int j, Vec3f to_probe) {
      if (!in_sight(state, probe.position, to_probe)) return;
      const Vec3f at = -to_probe / spacing;
      const float weight = square(1 - length_squared(to_probe) / square(radius));
      const float pressure = state.solve.pressed[j].scalar;
      nearest = min(nearest, length_squared(at));
      total += weight;
      mean += weight * pressure;
      center += weight * at;
      trend += weight * pressure * at;
      for (int axis = 0; axis < 3; ++axis) spread[axis] += weight * at[axis] * at;
    });
    if (nearest > square(1.25F)) return;  // the probe is in the air

    mean /= total;
    center = center / total;
    trend = trend / total - mean * center;
    for (int axis = 0; axis < 3; ++axis) {
      spread[axis] = spread[axis] / total - center[axis] * center;
      spread[axis][axis] += 0.01F;  // a film or a line has no slope across itself
    }
    const Vec3f slope = (trend.x * cross(spread[1], spread[2]) + trend.y * cross(spread[2], spread[0]) +
                         trend.z * cross(spread[0], spread[1])) /
                        dot(spread[0], cross(spread[1], spread[2]));
    probe.impulse += state.control->step * (mean - dot(slope, center));
  }

 private:
  /// The look starts a little way out, so that a probe on a wall's face is not inside the wall.
  static CRUOR_INLINE bool in_sight(const State& state, Vec3f probe, Vec3f to_probe) {
    for (const Solid& solid : state.solids) {
      const Vec3f from = solid.to_local(probe - 0.1F * to_probe);
      if (separates(solid.shape, from, solid.to_local(probe - to_probe))) return false;
    }
    return true;
  }
};

}  // namespace cruor
