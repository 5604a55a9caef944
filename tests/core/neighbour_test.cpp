// The grid finds exactly the pairs that trying all of them does.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/backends.hpp"
#include "core/one_step.hpp"
#include "measure/all_pairs.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_EVERY_BACKEND(Neighbours);

/// A loose tolerance ends the step quickly, however the points are heaped.
WorldDefinition inert_world() {
  WorldDefinition definition = empty_world(1);
  definition.solver.density_tolerance = 0.05;
  return definition;
}

TEST_P(Neighbours, EqualAllPairsInAnyCloudAndAnyPeriodicDomain) {
  EXPECT_TRUE(rc::check([&] {
    const auto side = [] { return 0.1 * *rc::gen::inRange(40, 200); };
    const Vec3d size = at(side(), side(), side());
    WorldDefinition definition = inert_world();
    definition.domain = {{}, size, *rc::gen::arbitrary<std::array<bool, 3>>()};
    const int count =
        1 + static_cast<int>(size.x * size.y * size.z * 1e7 * *rc::gen::inRange(0, 150));
    const OneStep step(definition,
                       random_points(min(count, 1500), size, *rc::gen::arbitrary<std::uint32_t>()),
                       GetParam());
    RC_ASSERT(step.lists() == all_pairs(step.sorted_positions(), step.state().settings.grid));
  }));
}

TEST_P(Neighbours, EqualAllPairsInAHeapAndWithADropFarAway) {
  WorldDefinition definition = inert_world();
  definition.domain = {splat(-500.0), splat(500.0)};
  std::vector<Vec3d> points = random_points(1200, at(3, 3, 3), 1);
  points.push_back(points.back());
  points.insert(points.end(), {{0, -400, 0}, {0, -400, 1 * mm}});
  const OneStep step(definition, points, GetParam());
  EXPECT_EQ(step.lists(), all_pairs(step.sorted_positions(), step.state().settings.grid));
}

TEST_P(Neighbours, LeaveOutExactlyThePairsThatASolidSeparates) {
  const Vec3d center = at(6, 6, 6), normal = unit(Vec3d{1, 2, -1}), u = perpendicular(normal),
              v = cross(normal, u);
  const auto across_plane = [&](Vec3d a, Vec3d b) {
    return dot(a - center, normal) * dot(b - center, normal) < 0;
  };
  const auto check = [&](const Shape& shape, const auto& occupied, const auto& apart) {
    WorldDefinition definition = inert_world();
    definition.domain = {{}, at(12, 12, 12)};
    definition.solids = {{.name = "wall", .shape = shape}};
    std::vector<Vec3d> points = random_points(2500, at(12, 12, 12), 2);
    std::erase_if(points, occupied);
    const OneStep step(definition, points, GetParam());
    const std::vector<Vec3f> positions = step.sorted_positions();
    std::vector<std::vector<int>> expected = all_pairs(positions, step.state().settings.grid);
    const auto where = [&](std::size_t k) {
      return step.layout.origin + cast<double>(positions[k]);
    };
    std::size_t dropped = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      dropped += std::erase_if(expected[i], [&](int j) { return apart(where(i), where(j)); });
    }
    EXPECT_GT(dropped, 20U);
    EXPECT_EQ(step.lists(), expected) << shape.index();
  };
  const auto near_plane = [&](Vec3d point) {
    return std::abs(dot(point - center, normal)) < 0.1 * mm;
  };
  check(sheet_mesh(center - 0.02 * (u + v), 0.04 * u, 0.04 * v), near_plane, across_plane);
  check(Cylinder{center - 0.05 * mm * normal, center + 0.05 * mm * normal, 0.02}, near_plane,
        across_plane);

  const auto through_ball = [&](Vec3d a, Vec3d b) {
    const double along = clamp(dot(center - a, b - a) / length_squared(b - a), 0.0, 1.0);
    return length(a + along * (b - a) - center) < 1.5 * mm;
  };
  check(
      Sphere{center, 1.5 * mm}, [&](Vec3d point) { return length(point - center) < 1.5 * mm; },
      through_ball);

  // Far more triangles than a patch lists. No segment between two outside points can graze this
  // shell.
  const auto inside = [&](Vec3d point) { return length(point - center) < 4 * mm; };
  check(
      sphere_mesh(center, 4, 80, true),
      [&](Vec3d point) { return std::abs(length(point - center) - 4 * mm) < 0.15 * mm; },
      [&](Vec3d a, Vec3d b) { return inside(a) != inside(b); });
}

}  // namespace
}  // namespace cruor::testing
