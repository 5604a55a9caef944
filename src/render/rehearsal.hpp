#pragma once

#include <vector>

#include "world/layout.hpp"

namespace cruor {

/// Some of the liquid at one time, in the layout's floats.
struct Glimpse {
  double time = 0;
  std::vector<Vec3f> points;
};

/// Where the liquid will go.
struct Action {
  std::vector<Glimpse> glimpses;
  std::vector<Vec3f> openings;  ///< of the sources, at time 0
  float grain = 0;              ///< m of liquid that each point stands for
};

/// Runs the world at a coarse spacing, for a few seconds at most. Liquid that drips or falls away
/// is left out.
Action rehearse(const Layout& layout, double duration);

}  // namespace cruor
