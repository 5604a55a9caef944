#pragma once

#include "physics/site.hpp"
#include "solver/ceiling.hpp"

// The last passes before a step writes anything that lasts.
namespace cruor {

/// It counts the particles at the ceiling of pressure. Its peak is the worst `Fault`.
struct VetStep {
  static constexpr const char* name = "vetting";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Real speed_squared = length_squared(site.load(state.solve.pushed).vector);
    const Packed<Real> trial = site.load(state.solve.trial);
    const Real all = speed_squared + length_squared(trial.vector) + trial.scalar +
                     site.load(state.sorted.position).scalar;
    const auto unless = [](auto holds, Fault fault) __attribute__((always_inline)) {
      return select(holds, Real(0), Real(static_cast<float>(fault)));
    };
    const Real load =
        site.load(state.solve.pressed).scalar * site.load(state.sorted.inverse_density);
    const Real most = most_pressure(state, site, site.load(state.solve.free).scalar);
    const Real pressure =
        max(site.load(state.solve.pressed).scalar, state.control->jammed ? trial.scalar : Real(0));
    return {select(pressure < most, Real(0), Real(1)),
            max(unless(abs(all) < huge, Fault::not_finite),
                max(unless(load < square(speed_of_sound), Fault::crushed),
                    unless(speed_squared < square(speed_of_sound), Fault::too_fast)))};
  }
};

/// A step with a fault is taken again at a quarter of the length, with no pressure to start from.
/// Failures are forgiven only slowly, so that ever shorter steps cannot creep up to one for ever.
struct JudgeStep {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    constexpr float most_failures = 4.5F;
    Control& control = *state.control;
    const Measure<float> found = control.tally.take();
    const auto fault = static_cast<Fault>(static_cast<int>(found.peak));
    if (control.stepping == 0 || state.settings.settling) return;
    control.fault = fault;
    if (fault == Fault::none) {
      control.failures = max(control.failures - 0.02F, 0.0F);
      control.strained = found.sum > 0;
      control.jammed = control.jammed && control.strained;
      return;
    }
    control.failures += 1;
    if (control.failures > most_failures) {
      control.halt = Halt::unstable;
      control.failures = 0;
      control.boldness = least_boldness;
      control.call_off();
    } else {
      control.retry(0.25F * control.boldness);
    }
  }
};

}  // namespace cruor
