#pragma once

#include "physics/bodies.hpp"
#include "physics/survey.hpp"
#include "surgery/outlets.hpp"

// A body of liquid with no free surface is sealed in. Its mean density is fixed by its container,
// which no packing of particles fits exactly, and nothing fixes the level of its pressure. So its
// own mean is taken as its rest density, and its pressure is kept just high enough to be positive.
//
// Particles under pressure jam a little, and would hold a light drop down or drag at a tool. So
// where there are several liquids, or tools, the hydrostatic pressure of their mean density is left
// out of the solve, and added back to what is reported. Where liquids part with a tension, each
// phase leaves out its own, and the mean jump of Laplace's pressure too. The interface then bears
// the difference, and at rest nothing is left to the solve.
namespace cruor {

struct ChamberSums {
  float count, exposed, excess, pressure, pressure_squared, density, depth, depth_squared, left_out;
  float alike;  ///< particles in the phase of the first
  float fed;    ///< those beside a source that has yet to find whether there is a way out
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

/// In metres, of a column whose particles lie as far apart along gravity.
CRUOR_INLINE float height_of(const State& state, const ChamberSums& total) {
  return sqrt(12.0F) * state.settings.spacing *
         deviation(total.depth / total.count, total.depth_squared / total.count);
}

/// Whether each phase of a sealed chamber leaves a pressure of its own out of the solve. A periodic
/// cell is there to be sheared, and its layers keep their order longer under the greater pressure.
CRUOR_INLINE bool levels_by_phase(const Settings& settings) {
  return settings.parting_pressure > 0 && !settings.grid.period.any;
}

/// The share of a tension that is cohesion between pairs.
inline constexpr float cohesion_share = 0.1F;

/// Cohesion also pins a contact line to its row of particles. A sealed chamber has no spray to hold
/// together, so it keeps only what stops two liquids diffusing into each other; unless one is a
/// drop of so few particles that its curvature would not hold it.
CRUOR_INLINE float cohesion_relief(const Settings& settings, const ChamberSums& total) {
  if (!levels_by_phase(settings)) return 0;
  return (cohesion_share - 0.02F) * ramp(min(total.alike, total.count - total.alike), 100, 200);
}

CRUOR_INLINE float cohesion_at(const State& state, int i) {
  return cohesion_share - state.sorted.buoyancy[i].relief;
}

/// The Pa that a material's phase leaves out of the solve.
CRUOR_INLINE float phase_pressure(const State& state, int material, Vec3f point) {
  const int phase = state.materials[material].phase;
  const float density = state.materials[phase].density - state.materials[phase].ballast;
  return density * dot(state.settings.walled_gravity, point) +
         state.control->jump * static_cast<float>(phase);
}

/// One particle's part in the least-squares fit of the jump to what the interfaces bear.
struct Imbalance {
  static constexpr float unit = 0x1p16F;

  float excess = 0;  ///< Pa, times the weight
  float weight = 0;

  template <class Sums>
  CRUOR_INLINE void add(const State& state, Sums& sums) const {
    const std::int64_t amounts[] = {static_cast<std::int64_t>(unit * excess),
                                    static_cast<std::int64_t>(unit * weight)};
    if (weight > 0) sums.add_to_row(state.control->imbalance, amounts);
  }

  /// The jump moves gradually, so that each solve can start from the last one's pressure.
  static CRUOR_INLINE void settle(Control& control) {
    const auto excess = static_cast<float>(static_cast<std::int64_t>(control.imbalance[0]));
    const auto weight = static_cast<float>(control.imbalance[1]);
    if (weight > 0) control.jump += 0.1F * excess / weight;
    control.imbalance[0] = control.imbalance[1] = 0;
  }
};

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
    const bool alike =
        state.materials[state.sorted.material[i]].phase ==
        state.materials[state.sorted.material[root_of(state.bodies.parent, i)]].phase;
    Body<ChamberSums>(state, i).add(
        sums, {1, exposed ? 1.0F : 0.0F, all.scalar + walls.scalar - 1, pressure, square(pressure),
               1e-3F / state.sorted.inverse_density[i], depth, square(depth),
               phase_pressure(state, state.sorted.material[i], state.sorted.position[i].vector),
               alike ? 1.0F : 0.0F, is_fed(state, i) ? 1.0F : 0.0F});
  }

 private:
  static CRUOR_INLINE bool is_fed(const State& state, int i) {
    bool fed = false;
    for (const Source& source : state.sources) {
      fed |= source.swell > 0 && source.capacity == 0 && !source.is_metered &&
             source.reach.contains(seen_from(state, source, state.sorted.position[i].vector));
    }
    return fed;
  }
};

/// Filling leaves a few flaws, and a flow opens a few for a moment. An open body is never overfull.
/// A nozzle looks like a flaw, so a source first has to try it.
CRUOR_INLINE bool is_sealed(const State& state, const ChamberSums& total) {
  const Control& control = *state.control;
  if (total.fed > 0 && total.exposed > 0 && !control.jammed) return false;
  const float excess = total.excess / total.count;
  const bool was_sealed = control.sealed || state.settings.settling;
  const float overfull =
      was_sealed || control.jammed ? 0.001F : max(0.005F, 5 * state.settings.tolerance);
  const float allowed = excess > overfull ? 0.05F : was_sealed ? 0.004F : 0;
  return total.exposed <= allowed * total.count && excess >= -0.03F;
}

/// It counts the particles that are sealed in. Its peak is the height of the tallest body.
struct LevelChambers {
  static constexpr const char* name = "chambers";

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const ChamberSums total = Body<ChamberSums>(state, i).total();
    if (!is_sealed(state, total)) return {0, height_of(state, total)};

    state.contacts.share[i].scalar -= total.excess / total.count;
    const float mean = total.pressure / total.count;
    const float spread = deviation(mean, total.pressure_squared / total.count);
    // A solid that moves through thick liquid must not open a cavity behind it.
    const float wake =
        state.settings.wake_viscosity * state.control->top_speed / state.settings.spacing;
    const float parting = (1 - cohesion_relief(state.settings, total) / cohesion_share) *
                          state.settings.parting_pressure;
    const float unit = pressure_unit(state);
    const float level = min((2 * spread + 0.3F) * unit, most_level(state, total));
    float& pressure = state.sorted.position[i].scalar;
    pressure = max(pressure + (level - mean * unit) + parting + wake, 0.0F);
    if (state.sorted.buoyancy) lighten(state, i, total);
    return {1, height_of(state, total)};
  }

 private:
  /// Part of the spread of pressure is in proportion to its level, so a level that was once high
  /// could keep itself up. This is what weight and motion account for.
  static CRUOR_INLINE float most_level(const State& state, const ChamberSums& total) {
    const Settings& settings = state.settings;
    const float speed = settings.spacing / settings.calm_step() + state.control->top_speed;
    return 1e3F * total.density / total.count *
           (square(speed) + length(settings.walled_gravity) * height_of(state, total));
  }

  static CRUOR_INLINE void lighten(const State& state, int i, const ChamberSums& total) {
    const Settings& settings = state.settings;
    const bool lightens = settings.several_liquids || settings.has_tools;
    const float density = lightens ? 1e3F * total.density / total.count : 0;
    const float per_spacing = density * length(settings.walled_gravity) * settings.spacing;
    const float middle = total.depth / total.count;
    const float top = middle - 2 * deviation(middle, total.depth_squared / total.count);
    if (!levels_by_phase(settings)) {
      state.force[i].vector = -density * settings.walled_gravity;
      state.sorted.buoyancy[i] = {density, per_spacing * (depth_in_body(state, i) - top), true};
      return;
    }
    const int material = state.sorted.material[i];
    const Material& phase = state.materials[state.materials[material].phase];
    const float own = phase_pressure(state, material, state.sorted.position[i].vector);
    state.force[i].vector = -phase.density * settings.walled_gravity;
    state.sorted.buoyancy[i] = {phase.density - phase.ballast,
                                own - total.left_out / total.count + per_spacing * (middle - top),
                                true, cohesion_relief(settings, total)};
  }
};

struct NoteChambers {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const Measure<float> found = control.tally.take();
    if (control.census > 0) {
      control.sealed = found.sum > 0;
      control.all_sealed = found.sum == static_cast<float>(control.census);
      control.head = found.peak;
    }
    Imbalance::settle(control);
    control.bodies = 0;
  }
};

}  // namespace cruor
