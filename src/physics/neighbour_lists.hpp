#pragma once

#include <cstddef>
#include <cstdint>

#include "math/portable.hpp"

namespace cruor {

/// Pressure and viscosity reach two spacings, and tension three.
enum class Reach { narrow, wide };

/// The lists of `width` consecutive particles are interleaved: a SIMD vector's, or a warp's. Slots
/// past a list's end, up to the longest beside it, hold the particle itself.
struct NeighbourLists {
  int* entries;
  int* count;
  int width, slots;
  float radius;
  const std::uint8_t* wanted;  ///< which particles have a list; null if all do

  /// The particle's first slot. Its others follow at steps of `width`.
  CRUOR_INLINE int* of(int particle) const {
    const int lane = particle & (width - 1);
    return entries + static_cast<std::ptrdiff_t>(particle - lane) * slots + lane;
  }

  CRUOR_INLINE bool has(int particle) const { return !wanted || wanted[particle] != 0; }

  template <class Test>
  CRUOR_INLINE void drop_if(int particle, Test test) const {
    int* list = of(particle);
    int& size = count[particle];
    for (int k = size - 1; k >= 0; --k) {
      if (!test(list[k * width])) continue;
      --size;
      list[k * width] = list[size * width];
      list[size * width] = particle;
    }
  }
};

}  // namespace cruor
