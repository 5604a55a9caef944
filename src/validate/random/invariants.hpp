#pragma once

#include <string>

#include "backend/execution.hpp"
#include "validate/random/scenes.hpp"

namespace cruor::validate {

inline constexpr int audits = 12;  ///< of energy, in a scene

struct Verdict {
  RandomScene scene;
  std::string violation;  ///< the first, with its time; empty if there was none
  std::uint64_t particles = 0, steps = 0;
  bool is_cut_short = false;  ///< whether it took too many steps to follow to its end
  int pinches = 0;            ///< see `Crossings`
  double energy = 0;          ///< the worst audit: see `EnergyBooks`
  double speed = 0;        ///< the top speed, over what the scene's drives, weight and tension give
  double compression = 0;  ///< the mean
};

/// Runs a scene, and checks after every step that values are finite, the ledger balances, nothing
/// has gone through a wall or runs away; and at each audit that no energy has come from nowhere.
Verdict judge(const RandomScene& scene, const Execution& execution);

/// The same for the first of a seed's scenes that a world accepts.
Verdict judge_seed(std::uint64_t seed, const Execution& execution);

}  // namespace cruor::validate
