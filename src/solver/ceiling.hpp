#pragma once

#include "physics/state.hpp"

// Liquid that is trapped cannot keep its volume, and a solve for it has no answer. Its pressure
// would climb from step to step, shortening them without end, until particles shot out of some
// crack. So where that shows, pressure is held to a ceiling, and the liquid gives.
namespace cruor {

/// Sets it well above what the weight, the drives and the thickness of the liquid account for. The
/// speeds are those of the fastest solid near the liquid, and of the fastest source. It falls only
/// slowly, as a shaken vessel pushes hardest when it is slowest.
CRUOR_INLINE void set_ceiling(const State& state, float solid_speed, float source_speed) {
  const Settings& settings = state.settings;
  Control& control = *state.control;
  float densest = 0, thickest = 0;
  for (const Material& material : state.materials) {
    densest = max(densest, material.density);
    thickest = max(thickest, material.viscosity + material.density * control.thickest_clot);
  }
  const float calm = settings.spacing / settings.calm_step(),
              drive = max(solid_speed, source_speed);
  const float weight = length(settings.gravity) * control.head;
  const float jolt = solid_speed * calm * ::cbrtf(static_cast<float>(control.stored));
  const float wanted = densest * (square(calm + 3 * drive) + 4 * weight + jolt) +
                       30 * thickest * drive / settings.spacing;
  control.ceiling = max(wanted, 0.99F * control.ceiling);
}

/// Call it when a step's pressure is known. An impact is over in a few steps, and the pressure
/// behind a nozzle shows in the speed of its jet. A jam's lasts, and moves nothing.
CRUOR_INLINE void follow_pressure(const State& state) {
  const Settings& settings = state.settings;
  Control& control = *state.control;
  const bool over = settings.least_density * square(control.pressure_speed) > control.ceiling &&
                    control.pressure_speed > 3 * control.top_speed;
  // Among a few particles, one birth could do this.
  const bool squeezed = control.compression > 10 * settings.tolerance && control.count > 100;
  constexpr int too_long = 4;
  control.overload = over || squeezed ? min(control.overload + 1, too_long) : 0;
  if (control.overload == too_long) control.jammed = true;
}

/// How long the solve may take to undo an overlap. That is a step, until the pressure passes the
/// ceiling: in a tight place haste takes pressure, which shortens the step, and so on without end.
CRUOR_INLINE float relief_time(const State& state) {
  const Control& control = *state.control;
  const float inverse_speed = sqrt(state.settings.least_density / control.ceiling);
  return max(control.natural_step, state.settings.spacing * inverse_speed *
                                       (square(control.pressure_speed * inverse_speed) - 1));
}

/// While the solver is jammed it holds for all. Otherwise it holds only for a particle that is
/// already far too dense, as in a small pocket, and well above the pressure of the rest. It rises
/// with density, or particles at the ceiling would clump.
template <class Site, class Real = typename Site::Real>
CRUOR_INLINE Real most_pressure(const State& state, const Site& site, Real density) {
  const Control& control = *state.control;
  const Real firmness = clamp(4.0F * density - 3.0F, Real(1), Real(5));
  if (control.jammed) return control.ceiling * firmness;
  const Real rest = square(3 * control.pressure_speed) / site.load(state.sorted.inverse_density);
  return select(density > 1.05F, (control.ceiling + rest) * firmness, Real(huge));
}

}  // namespace cruor
