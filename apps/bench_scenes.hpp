#pragma once

#include <functional>
#include <vector>

#include "io/scene/scene.hpp"

namespace cruor {

/// A scene that dwells on one feature or one shape of liquid, at any number of particles.
struct BenchScene {
  const char* name;
  std::function<SceneText(double particles)> text;
};

std::vector<BenchScene> bench_scenes();

/// Blood in a bowl, with a wound and a camera.
SceneText bench_pool(double particles);

}  // namespace cruor
