#pragma once

#include "physics/pressure.hpp"

// The passes that steer a pressure solve.
namespace cruor {

/// Sets the weights of Chebyshev's iteration of the fourth kind (Lottes 2023). In k iterations it
/// carries pressure as far as Jacobi's does in about k^2, and it may stop after any of them.
CRUOR_INLINE void weigh_iteration(const State& state) {
  Control& control = *state.control;
  const auto k = static_cast<float>(control.iteration - control.restart);
  control.momentum = max(2 * k - 1, 0.0F) / (2 * k + 3);
  control.gain = (8 * k + 4) / ((2 * k + 3) * control.eigenvalue);
}

/// How many spacings the fastest particle moves in this step.
CRUOR_INLINE float courant_number(const State& state) {
  return state.control->top_speed * state.control->step / state.settings.spacing;
}

/// How much of this step's pressure the next solve should start from. Starting from all of it makes
/// a third-order loop, which rings at the scale of the whole pool unless a solve removes more of
/// the longest wave than this share. Moving liquid gains more from a fresh start than it loses.
CRUOR_INLINE float renewal(const State& state) {
  if (state.settings.method == PressureMethod::dfsph) return 1;  // its first stage has no such loop
  const auto k = static_cast<float>(state.control->iteration);
  const float depth_squared = square(::cbrtf(static_cast<float>(state.control->count + 1)));
  return min(0.5F * k * (k + 1) / depth_squared + 0.1F * courant_number(state), 0.5F);
}

/// Sets how far this step's solves must go, so that the mean compression stays within the
/// tolerance.
struct NoteCompression {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const Measure<float> compression = control.tally.take();
    if (control.stepping == 0) return;
    control.compression = compression.sum / static_cast<float>(max(control.count, 1));
    control.peak_compression = compression.peak;
    const float tolerance = state.settings.tolerance;
    if (state.settings.settling) {
      control.residual_limit = 0.25F * tolerance;
      return;
    }

    // Aim a little under the tolerance, and further under while the mean so far is over that.
    const float aim = 0.85F * tolerance;
    const auto so_far =
        static_cast<float>(control.compression_seconds / max(control.particle_seconds, 1e-30));
    const float target = clamp(aim + 5 * (aim - so_far), 0.25F * aim, aim);
    const float ratio = clamp(target / max(control.compression, 1e-12F), 0.25F, 1.5F);
    // What a solve leaves undone shakes the particles, which only moving liquid hides.
    const float most = min(0.3F + 3 * courant_number(state), 1.5F);
    // Shorter steps do nothing for liquid that has nowhere to go.
    const float least = control.jammed ? strict_leniency : least_leniency;
    control.leniency = clamp(control.leniency * sqrt(sqrt(ratio)), least, most);
    control.residual_limit = max(control.leniency, strict_leniency) * tolerance;
  }
};

struct BeginSolve {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    control.iteration = control.restart = 0;
    control.eigenvalue = 3.5F;  // 2.5 on a lattice; disorder raises it
    control.least_residual = huge;
    control.iterating = control.count > 0 ? 1 : 0;
    weigh_iteration(state);
  }
};

struct JudgeIteration {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    constexpr int most_iterations = 100;
    Control& control = *state.control;
    const Measure<float> measure = control.tally.take();
    const float residual = measure.sum / static_cast<float>(control.count);
    control.shove = sqrt(measure.peak) * control.step / state.settings.spacing;
    ++control.iteration;
    ++control.iterations;
    if (residual > 1.5F * control.least_residual) {
      // It is diverging, as in a tight clump. Start again from here, with less gain.
      control.restart = control.iteration;
      control.eigenvalue *= 1.5F;
      control.least_residual = huge;
    }
    control.least_residual = min(control.least_residual, residual);
    // A few hemmed-in particles can keep the residual from falling. If it is small, more is wasted.
    const bool reviewed = control.iteration % 6 == 0;
    const bool stalled = reviewed && residual > 0.75F * control.reviewed_residual &&
                         residual < 1.5F * state.settings.tolerance;
    if (reviewed || control.iteration == 1) control.reviewed_residual = residual;
    // Settling cannot take a step again, and in a full container the solve may have no answer.
    const bool far_enough = state.settings.settling && control.shove > 0.3F;
    const bool enough =
        stalled || far_enough || (control.iteration >= 2 && residual <= control.residual_limit);
    control.iterating = enough || control.iteration == most_iterations ? 0 : 1;
    // Forces are found where the particles start. They mean little half a spacing from there, as in
    // a sudden impact, so such a step is taken again at half the length.
    const bool sound = control.shove < 0.5F && (enough || control.iteration < most_iterations);
    if (!sound && !state.settings.settling) {
      if (control.boldness > least_boldness) {
        control.retry(max(0.5F * control.boldness, least_boldness));
      } else if (!control.jammed) {
        control.jammed = true;
        control.retry(control.boldness);
      }
    }
    control.renewal = renewal(state);
    weigh_iteration(state);
  }
};

}  // namespace cruor
