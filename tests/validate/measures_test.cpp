#include <gtest/gtest.h>

#include <cmath>

#include "validate/cases.hpp"
#include "validate/exact.hpp"

namespace cruor::validate {
namespace {

/// A lattice of unit spacing on the floor, about the y axis. Its lower half is of material 0.
Particles lattice(int width, int height) {
  Particles particles;
  for (int y = 0; y < height; ++y) {
    for (int k = 0; k < width * width; ++k) {
      const Vec3d cell = cast<double>(Vec3<int>{k % width, y, k / width});
      particles.push_back({.position = cell + 0.5 * Vec3d{1.0 - width, 1, 1.0 - width},
                           .material = static_cast<std::uint8_t>(2 * y / height)});
    }
  }
  return particles;
}

TEST(Exact, SessileDropsMatchASeparateIntegration) {
  // 0.2 mL at 1060 kg/m3 and 56 mN/m: the angle in degrees, then height and base radius in mm.
  constexpr double table[][3] = {
      {30, 1.262, 8.958}, {60, 2.290, 6.674}, {90, 3.110, 5.488}, {120, 3.727, 4.625}};
  for (const auto& [angle, height, radius] : table) {
    const std::vector<Point> outline =
        sessile_outline(200, sqrt(0.056 / (1060 * g)) / mm, angle * pi / 180);
    EXPECT_NEAR(outline.front().y, height, 0.002);
    EXPECT_NEAR(outline.back().x, radius, 0.002);
  }
}

TEST(Exact, ASpheroidFillsWithItsVolumeAndAspect) {
  const Particles drop =
      Trial{0.35 * mm}
          .start({.gravity = {}, .fluids = {{"water", spheroid(3.5 * mm, 1.15)}}})
          .particles();
  EXPECT_NEAR(drop.size(), 4189, 42);
  EXPECT_NEAR(sqrt(variance(drop).y / variance(drop).x), 1.15, 0.02);
}

TEST(Measures, ABlockHasItsHeightAreaAndLayers) {
  const Particles block = lattice(20, 4);
  EXPECT_NEAR(surface_height(block, 1, 0.3, -0.2), 4, 0.01);
  EXPECT_EQ(surface_height(block, 1, 12, 0), 0);
  EXPECT_EQ(covered_area(block, 1), 400);
  EXPECT_NEAR(radius_holding(block, 0.5), sqrt(200 / pi), 0.2);
  EXPECT_EQ(share_at_bottom(block, 0), 1);
  EXPECT_EQ(share_at_bottom(block, 1), 0);
}

TEST(Measures, TheFitFindsThePeriodOfADampedSineWithAnOffset) {
  std::vector<Point> samples;
  for (int k = 0; k <= 72; ++k) {
    const double time = k / 24.0;
    samples.push_back({time, 0.3 + std::exp(-0.43 * time) * std::cos(2 * pi * time / 1.13 + 0.4)});
  }
  EXPECT_NEAR(fitted_period(samples, 1), 1.13, 0.002);
}

}  // namespace
}  // namespace cruor::validate
