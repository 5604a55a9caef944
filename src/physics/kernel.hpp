#pragma once

#include "math/vec3.hpp"

namespace cruor {

/// The cubic spline (Monaghan 1992) with a support of two spacings. It comes multiplied by a
/// particle's volume, so its sum over neighbours is density over rest density for any liquid.
struct Kernel {
  static constexpr float support = 2;  ///< spacings
  static constexpr float peak = static_cast<float>(1 / pi);

  float inverse_spacing = 0;

  template <class Real>
  CRUOR_INLINE Real value(Real distance_squared) const {
    const Real q = inverse_spacing * sqrt(distance_squared);
    const Real outer = max(2.0F - q, Real(0)), inner = max(1.0F - q, Real(0));
    return mul_add(square(outer), (peak / 4) * outer, square(inner) * (-peak * inner));
  }

  /// The gradient at an offset is this times the offset. Inside two thirds of a spacing it keeps
  /// its greatest strength, or particles would pair up (Thomas and Couchman 1992).
  template <class Real>
  CRUOR_INLINE Real slope(Real distance_squared) const {
    const Real inverse_distance = inverse_sqrt(max(distance_squared, Real(1e-24F)));
    const Real q = max(inverse_spacing * distance_squared * inverse_distance, Real(2.0F / 3));
    const Real outer = 2.0F - q, inner = max(2.0F - (q + q), Real(0));
    return (0.75F * peak * inverse_spacing) * inverse_distance *
           mul_add(inner, inner, -square(outer));
  }

  /// What a flat wall adds to the sum of values, as layers of liquid behind it would. Whole layers
  /// rather than a continuum make a block that touches the wall start at rest density.
  struct WallShare {
    float value, slope;  ///< the slope is per metre from the wall
  };

  static constexpr float wall_reach = 1.5F;  ///< spacings

  CRUOR_INLINE WallShare wall_share(float distance) const {
    const float depth = max(distance * inverse_spacing, 0.0F);
    const WallShare first = layer(depth + 0.5F), second = layer(depth + 1.5F);
    return {first.value + second.value, (first.slope + second.slope) * inverse_spacing};
  }

 private:
  /// The spline's integral over a plane `z` spacings away.
  static CRUOR_INLINE WallShare layer(float z) {
    const float outer = max(2 - z, 0.0F), inner = max(1 - z, 0.0F);
    const float outer3 = outer * outer * outer, inner3 = inner * inner * inner;
    return {0.05F * outer3 * outer * (1 + 2 * z) - 0.1F * inner3 * inner * (1 + 4 * z),
            z * (2 * inner3 - 0.5F * outer3)};
  }
};

}  // namespace cruor
