#pragma once

#include "physics/survey.hpp"

// Particles stick together in proportion to their pressure, and the weight of an open pool is
// enough to hold a slightly lighter liquid down. So under the lowest free surface, the hydrostatic
// pressure of the lightest liquid is left out of the solve, and added back to what is reported.
// That pressure is zero at every free surface, so the flow is the same.
namespace cruor {

/// In spacings along gravity, from far enough above the origin that it is seldom negative.
CRUOR_INLINE float depth_of(const State& state, int i) {
  const Vec3f down = unit_or(state.settings.walled_gravity, {});
  return dot(state.sorted.position[i].vector, down) / state.settings.spacing + 1e4F;
}

/// Its peak is the depth of the lowest free surface.
struct FindLowestSurface {
  static constexpr const char* name = "depths";

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const bool counts = !state.sorted.buoyancy[i].sealed && is_exposed(state, i);
    return {0, counts ? max(depth_of(state, i), 0.0F) : 0};
  }
};

struct NoteLowestSurface {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    state.control->lowest_surface = state.control->tally.take().peak;
  }
};

struct LightenDepths {
  static constexpr const char* name = "depths";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Settings& settings = state.settings;
    if (state.sorted.buoyancy[i].sealed || state.control->lowest_surface == 0) return;
    // The surface lies half a spacing over its particles, and the change sets in over a spacing.
    const float under = depth_of(state, i) - state.control->lowest_surface + 0.5F;
    if (under <= 0) return;
    const float share = min(under, 1.0F), density = share * settings.least_density;
    const float pressure =
        density * length(settings.walled_gravity) * settings.spacing * (under - 0.5F * share);
    state.force[i].vector -= density * settings.walled_gravity;
    state.sorted.buoyancy[i] = {density, pressure, false};
    float& warm_start = state.sorted.position[i].scalar;
    warm_start = max(warm_start - pressure, 0.0F);
  }
};

}  // namespace cruor
