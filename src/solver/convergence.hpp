#pragma once

#include "physics/pressure.hpp"

// The passes that steer a pressure solve.
namespace cruor {

/// Sets the weights of Chebyshev's iteration of the fourth kind (Lottes 2023). In k iterations it
/// carries pressure as far as Jacobi's does in about k^2, and it may stop after any of them.
CRUOR_INLINE void weigh_iteration(const State& state) {
  Control& control = *state.control;
  const float largest_eigenvalue = state.settings.tune[3];
  const auto k = static_cast<float>(min(control.iteration, (int)state.settings.tune[4]));
  control.momentum = (2 * k - 1) / (2 * k + 3);
  control.gain = (8 * k + 4) / ((2 * k + 3) * largest_eigenvalue);
}

struct NoteCompression {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const Measure<float> compression = control.tally.take();
    if (control.stepping == 0) return;
    control.compression = compression.sum / static_cast<float>(max(control.count, 1));
    control.peak_compression = compression.peak;
    control.residual_limit = state.settings.tune[5] * state.settings.tolerance;
  }
};

struct BeginSolve {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    control.iteration = 0;
    control.iterating = control.count > 0 ? 1 : 0;
    weigh_iteration(state);
  }
};

struct JudgeIteration {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    constexpr int most_iterations = 200;
    Control& control = *state.control;
    const float residual = control.tally.take().sum / static_cast<float>(control.count);
    ++control.iteration;
    ++control.iterations;
    const bool enough = control.iteration >= (int)state.settings.tune[6] && residual <= control.residual_limit;
    control.iterating = enough || control.iteration == most_iterations ? 0 : 1;
    weigh_iteration(state);
  }
};

}  // namespace cruor
