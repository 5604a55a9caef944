#pragma once

#include "math/vec3.hpp"

namespace cruor {

/// An axis-aligned box. It starts empty.
template <Scalar Real>
struct Bounds {
  Vec3<Real> low{huge, huge, huge};
  Vec3<Real> high{-huge, -huge, -huge};

  CRUOR_INLINE bool empty() const { return largest(low - high) > 0; }
  CRUOR_INLINE Vec3<Real> center() const { return Real(0.5) * (low + high); }
  CRUOR_INLINE Vec3<Real> size() const { return high - low; }
  CRUOR_INLINE Bounds grown(Real margin) const {
    return {low - splat(margin), high + splat(margin)};
  }
  CRUOR_INLINE Bounds clipped(const Bounds& by) const {
    return {max(low, by.low), min(high, by.high)};
  }
  CRUOR_INLINE bool contains(Vec3<Real> point) const {
    return largest(max(low - point, point - high)) <= 0;
  }
  CRUOR_INLINE Real distance_squared(Vec3<Real> point) const {
    return length_squared(max(max(low - point, point - high), splat(Real(0))));
  }

  CRUOR_INLINE void include(Vec3<Real> point) { include(Bounds{point, point}); }
  CRUOR_INLINE void include(const Bounds& other) {
    low = min(low, other.low);
    high = max(high, other.high);
  }
};

}  // namespace cruor
