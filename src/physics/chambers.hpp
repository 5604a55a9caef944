#pragma once

#include "physics/bodies.hpp"
#include "physics/survey.hpp"

// A body of liquid with no free surface is sealed in. Its mean density is fixed by its container,
// which no packing of particles fits exactly, and nothing fixes the level of its pressure. So its
// own mean is taken as its rest density, and its pressure is kept just high enough to be positive.
//
// Particles under pressure jam a little, and would hold a light drop down or drag at a tool. So
// where there are several liquids, or tools, the hydrostatic pressure of their mean density is left
// out of the solve, and added back to what is reported.
namespace cruor {

struct ChamberSums {
  float count, exposed, excess, pressure, pressure_squared, density, depth, depth_squared;
};

/// Pressure in this unit moves a particle about a hundredth of a spacing in a step.
CRUOR_INLINE float pressure_unit(const State& state) {
  return 0.01F * state.materials[0].density *
         square(state.settings.spacing / state.control->natural_step);
}

/// In spacings along gravity, from the first particle of the body.
CRUOR_INLINE float depth_in_body(const State& state, int i) {
  const Record* position = state.sorted.position;
  const Vec3f offset = position[i].vector - position[root_of(state.bodies.parent, i)].vector;
  return dot(offset, unit_or(state.settings.walled_gravity, {})) / state.settings.spacing;
}

CRUOR_INLINE float deviation(float mean, float mean_square) {
  return sqrt(max(mean_square - square(mean), 0.0F));
}

struct JoinChambers {
  static constexpr const char* name = "chambers";

  CRUOR_INLINE void operator()(const State& state, int i) const { state.bodies.parent[i] = i; }
};

struct SumChambers {
  static constexpr const char* name = "chambers";

  template <class Sums>
  CRUOR_INLINE void operator()(const State& state, int i, Sums& sums) const {
    const Record all = state.survey.all[i], walls = state.contacts.share[i];
    const bool exposed = is_exposed(state, i);
    const float pressure = state.sorted.position[i].scalar / pressure_unit(state);
    const float depth = depth_in_body(state, i);
    Body<ChamberSums>(state, i).add(
        sums, {1, exposed ? 1.0F : 0.0F, all.scalar + walls.scalar - 1, pressure, square(pressure),
               1e-3F / state.sorted.inverse_density[i], depth, square(depth)});
  }
};

/// Its peak is 1 if anything is sealed.
struct LevelChambers {
  static constexpr const char* name = "chambers";

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const ChamberSums total = Body<ChamberSums>(state, i).total();
    const float excess = total.excess / total.count;
    // Filling leaves a few flaws, and a flow opens a few for a moment. An open body is never
    // overfull.
    const bool was_sealed = state.control->sealed || state.settings.settling;
    const float allowed = !was_sealed ? 0 : excess > 0.001F ? 0.05F : 0.004F;
    if (total.exposed > allowed * total.count || excess < -0.03F) return {0, 0};

    state.contacts.share[i].scalar -= excess;
    const float mean = total.pressure / total.count;
    const float spread = deviation(mean, total.pressure_squared / total.count);
    // A solid that moves through thick liquid must not open a cavity behind it.
    const float wake =
        state.settings.wake_viscosity * state.control->top_speed / state.settings.spacing;
    float& pressure = state.sorted.position[i].scalar;
    pressure = max(pressure + (2 * spread + 0.3F - mean) * pressure_unit(state) +
                       state.settings.parting_pressure + wake,
                   0.0F);
    if (state.sorted.buoyancy) {
      const bool lightens = state.settings.several_liquids || state.settings.has_tools;
      const float density = lightens ? 1e3F * total.density / total.count : 0;
      const float middle = total.depth / total.count;
      const float top = middle - 2 * deviation(middle, total.depth_squared / total.count);
      state.force[i].vector = -density * state.settings.walled_gravity;
      state.sorted.buoyancy[i] = {density,
                                  density * length(state.settings.walled_gravity) *
                                      state.settings.spacing * (depth_in_body(state, i) - top),
                                  true};
    }
    return {0, 1};
  }
};

struct NoteChambers {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const bool found = control.tally.take().peak > 0;
    if (control.census > 0) control.sealed = found;
    control.bodies = 0;
  }
};

}  // namespace cruor
