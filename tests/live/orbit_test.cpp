#include "live/orbit.hpp"

#include <gtest/gtest.h>

#include "live/trend.hpp"

namespace cruor {
namespace {

const Viewpoint front{{1, 2, 5}, {1, 2, 3}, {0, 1, 0}, pi / 2};

TEST(Orbit, RaysSpanTheFieldOfView) {
  EXPECT_LT(length(ray_through(front, 0, 0).direction - Vec3d{0, 0, -1}), 1e-12);
  EXPECT_LT(length(ray_through(front, 2, 1).direction - unit(Vec3d{2, 1, -1})), 1e-12);
}

TEST(Orbit, TheSceneTurnsWithTheDrag) {
  EXPECT_LT(length(orbited(front, 1, 0).position - Vec3d{-1, 2, 3}), 1e-12);
  EXPECT_LT(length(orbited(front, 0, -0.5).position - Vec3d{1, 2 + sqrt(2.0), 3 + sqrt(2.0)}),
            1e-12);
}

TEST(Orbit, NeverTipsOverThePole) {
  const Viewpoint above = orbited(orbited(front, 0, -5), 0, -5);
  EXPECT_NEAR(above.distance(), 2, 1e-12);
  EXPECT_NEAR(above.position.y, 4, 0.01);
  EXPECT_GT(above.position.z, 3);
}

TEST(Orbit, APannedPointStaysUnderThePointer) {
  const Ray ray = ray_through(panned(front, 0.3, -0.2), 0.3, -0.2);
  EXPECT_LT(length(cross(front.target - ray.origin, ray.direction)), 1e-12);
}

TEST(Trend, ForgetsAllButTheLastSecond) {
  Trend trend;
  EXPECT_EQ(trend.rate(), 0);
  for (int k = 0; k <= 40; ++k) trend.add(k / 8.0, k < 24 ? 0 : 3 * (k - 24) / 8.0);
  EXPECT_DOUBLE_EQ(trend.rate(), 3);
}

}  // namespace
}  // namespace cruor
