#pragma once

#include <cmath>

#include "world/appearance.hpp"

namespace cruor {

/// From sRGB to linear light (IEC 61966-2-1).
inline Vec3d linear(Vec3d color) {
  for (int channel = 0; channel < 3; ++channel) {
    double& value = color[channel];
    value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  }
  return color;
}

/// A liquid's coefficients in the model of Kubelka and Munk.
struct Optics {
  /// The appearance is complete.
  explicit Optics(const LiquidAppearance& look)
      : scattering(look.scattering_length ? 1 / *look.scattering_length : 0),
        refractive_index(look.refractive_index.value()) {
    const Vec3d passed = linear(look.color.value());
    for (int channel = 0; channel < 3; ++channel) {
      absorption[channel] =
          -std::log(clamp(passed[channel], 1e-4, 0.9999)) / look.color_depth.value();
    }
  }

  /// The share of diffuse light that a deep pool sends back.
  Vec3d deep_color() const {
    Vec3d color{};
    for (int channel = 0; channel < 3; ++channel) {
      const double own = absorption[channel];
      color[channel] = scattering / (own + scattering + std::sqrt(own * (own + 2 * scattering)));
    }
    return color;
  }

  Vec3d absorption{};  ///< 1/m, of red, green and blue
  double scattering;   ///< 1/m
  double refractive_index;
};

}  // namespace cruor
