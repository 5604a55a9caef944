#pragma once

#include "physics/state.hpp"

// The passes that steer the conjugate gradients of implicit viscosity.
namespace cruor {

struct BeginDescent {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const Measure<float> start = control.tally.take();
    control.descent = {.scale = 1 / max(start.peak, 1e-30F),
                       .drive = start.sum / static_cast<float>(max(control.implicit, 1))};
    control.descending = start.peak > 1e-30F ? control.implicit : 0;
  }
};

struct JudgeDescent {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    constexpr int most_iterations = 100;
    Control& control = *state.control;
    Descent& descent = control.descent;
    const Measure<float> residual = control.tally.take();
    if (descent.iteration == 0) descent.first = residual.sum;
    descent.turn = descent.iteration == 0 ? 0 : residual.sum / descent.residual;
    descent.residual = residual.sum;
    // It may stop when it has gained a hundredfold, or no particle is left with much of a step's
    // push.
    const bool enough = residual.sum <= 1e-4F * descent.first ||
                        (descent.iteration > 0 && residual.peak <= square(0.03F * descent.drive));
    if (enough || descent.iteration == most_iterations) control.descending = 0;
    ++descent.iteration;
  }
};

struct SizeDescent {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const float curvature = control.tally.take().sum;
    if (!(curvature > 0)) control.descending = 0;
    control.descent.stride = control.descent.residual / curvature;
  }
};

}  // namespace cruor
