#pragma once

#include <cstdint>

#include "math/vec3.hpp"

namespace cruor {

/// Scrambles 64 bits (the SplitMix64 finaliser; Steele, Lea and Flood 2014).
CRUOR_INLINE std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

/// A number in [-1, 1) that depends only on its arguments, so on no order of evaluation.
CRUOR_INLINE float noise(std::uint64_t seed, std::uint64_t counter) {
  return static_cast<float>(scramble(scramble(seed) + counter) >> 40U) * 0x1p-23F - 1;
}

CRUOR_INLINE Vec3f noise_vector(std::uint64_t seed, std::uint64_t counter) {
  return {noise(seed, 3 * counter), noise(seed, 3 * counter + 1), noise(seed, 3 * counter + 2)};
}

}  // namespace cruor
