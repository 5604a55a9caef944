#pragma once

#include <cstddef>

#include "math/vec3.hpp"

namespace cruor {

/// A soft dab on a solid. A stain is where the weights of overlapping dabs pass a threshold.
struct StainMark {
  std::size_t solid = 0;
  Vec3d position{};  ///< with the solid at its starting pose
  Vec3f normal{};
  float radius = 0;  ///< m
  float weight = 0;  ///< 0 for one that only darkens an earlier dab
  Vec3f optical_depth{};
};

}  // namespace cruor
