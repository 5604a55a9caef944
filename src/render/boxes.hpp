#pragma once

#include <array>

#include "math/bounds.hpp"

namespace cruor {

template <class Real>
std::array<Vec3<Real>, 8> corners_of(const Bounds<Real>& box) {
  std::array<Vec3<Real>, 8> corners{};
  for (unsigned k = 0; k < 8; ++k) {
    corners[k] = {(k & 1U ? box.high : box.low).x, (k & 2U ? box.high : box.low).y,
                  (k & 4U ? box.high : box.low).z};
  }
  return corners;
}

/// The height along `up` of the lowest corner.
inline float bottom_of(const Bounds<float>& box, Vec3f up) {
  return dot(box.center(), up) - 0.5F * dot(box.size(), abs(up));
}

}  // namespace cruor
