// Geometry and kernel formulas, against brute force.

#include <gtest/gtest.h>

#include "core/one_step.hpp"
#include "geometry/coarsen.hpp"
#include "geometry/region.hpp"
#include "measure/lumpy_ball.hpp"

namespace cruor::testing {
namespace {

TEST(Kernel, ALatticeIsAtRestDensityInTheBulkAndOnAWall) {
  const Kernel kernel{1};
  for (const int lowest : {-2, 0}) {
    float sum = lowest == 0 ? kernel.wall_share(0.5F).value : 0;
    for (int x = -2; x <= 2; ++x) {
      for (int y = lowest; y <= 2; ++y) {
        for (int z = -2; z <= 2; ++z)
          sum += kernel.value(static_cast<float>(x * x + y * y + z * z));
      }
    }
    EXPECT_NEAR(sum, 1, 5e-4);
  }
}

TEST(Coarsen, KeepsAFineMeshClosedAndInPlaceAndKeepsASpike) {
  TriangleMesh fine = *lumpy_ball(5, 40000).surface;
  fine.vertices[5000] = 1.1 * fine.vertices[5000];
  const Shape coarse = coarsen(Mesh{std::make_shared<TriangleMesh>(fine)}, 1);
  const TriangleMesh& mesh = *std::get<Mesh>(coarse).surface;
  EXPECT_LT(mesh.triangles.size(), fine.triangles.size() / 4);
  const Region before(Mesh{std::make_shared<TriangleMesh>(fine)}, false, {}, 0.01),
      after(coarse, false, {}, 0.01);
  EXPECT_TRUE(after.contains({}));
  float worst = 0;
  for (const Vec3d& vertex : fine.vertices)
    worst = max(worst, abs(after.nearest(cast<float>(vertex)).distance));
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3d middle = (mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3.0;
    worst = max(worst, abs(before.nearest(cast<float>(middle)).distance));
  }
  EXPECT_LT(worst, 0.04);
}

TEST(Kernel, SlopesAreTheDerivativesOfValues) {
  const Kernel kernel{2};
  constexpr float h = 1e-3F;
  for (int k = 1; k < 50; ++k) {
    const float r = 0.02F * static_cast<float>(k);
    const float rise = kernel.wall_share(r + h).value - kernel.wall_share(r - h).value;
    EXPECT_NEAR(kernel.wall_share(r).slope, rise / (2 * h), 2e-3);
    if (r < 0.34F) continue;
    EXPECT_NEAR(kernel.slope(r * r) * r,
                (kernel.value(square(r + h)) - kernel.value(square(r - h))) / (2 * h), 2e-3);
  }
}

TEST(Geometry, ATrianglesNearestPointBeatsEverySample) {
  const std::vector<Vec3d> points = random_points(800, {1, 1, 1}, 3);
  for (std::size_t k = 0; k < points.size(); k += 4) {
    const Vec3f a = cast<float>(points[k]), b = cast<float>(points[k + 1]),
                point = cast<float>(points[k + 3]);
    const Vec3f c = k % 20 == 0 ? b : cast<float>(points[k + 2]);
    float least = huge;
    for (int u = 0; u <= 100; ++u) {
      for (int v = 0; u + v <= 100; ++v) {
        least = min(
            least,
            length(a + 0.01F * (static_cast<float>(u) * (b - a) + static_cast<float>(v) * (c - a)) -
                   point));
      }
    }
    const float found =
        length(Triangle{a, b, c, unit_or(cross(b - a, c - a), {})}.offset_to(point));
    EXPECT_LE(found, least + 1e-5F);
    EXPECT_GE(found, least - 0.01F);
  }
}

TEST(Geometry, TheTreeAgreesWithTryingEveryTriangle) {
  TriangleMesh soup{random_points(1500, {1, 1, 1}, 4), {}};
  for (std::uint32_t k = 0; k < 1500; k += 3) {
    for (const std::uint32_t corner : {k + 1, k + 2})
      soup.vertices[corner] = soup.vertices[k] + 0.15 * soup.vertices[corner];
    soup.triangles.push_back({k, k + 1, k + 2});
  }
  const Region region(Mesh{std::make_shared<TriangleMesh>(soup)}, false, {}, 0.01);
  const std::vector<Vec3d> points = random_points(1000, {1, 1, 1}, 5);
  for (std::size_t k = 0; k < points.size(); k += 2) {
    const Vec3f from = cast<float>(points[k]), to = cast<float>(points[k + 1]);
    float least = huge;
    bool crossed = false;
    for (const Triangle& triangle : region.sheet()->triangles()) {
      least = min(least, length(triangle.offset_to(from)));
      crossed |= triangle.crossed_by(from, to, region.collider().slack());
    }
    const Bvh tree = region.sheet()->bvh();
    EXPECT_EQ(length(tree.triangle(tree.nearest(from)).offset_to(from)), least);
    EXPECT_EQ(separates(region.collider(), from, to), crossed);
    for (const float radius : {0.03F, 0.3F}) {
      const Patch patch(region.collider().mesh, from, radius);
      const float found = for_each_wall(patch, from, radius, 1e-4F, [](const Wall&) {}).distance;
      EXPECT_LE(found, least + 1e-6F);
      EXPECT_GE(found, min(least, radius) - 1e-6F);
    }
  }
}

TEST(Geometry, NoSegmentSlipsThroughAnEdgeOrACorner) {
  const Mesh mesh = sphere_mesh(at(1, 2, 3), 10, 12, true);
  const Region region(mesh, false, {}, 1 * mm);
  for (const Triangle& triangle : region.sheet()->triangles()) {
    for (const Vec3f& on :
         {triangle.a, 0.5F * (triangle.a + triangle.b), 0.5F * (triangle.b + triangle.c)}) {
      const Vec3f outward = 0.05F * (on - cast<float>(at(1, 2, 3)));
      ASSERT_TRUE(separates(region.collider(), on - outward, on + outward));
    }
  }
}

TEST(Geometry, OverlappingPiecesAreSolidAndAnInsideOutOneIsACavity) {
  const auto contains = [](const Mesh& mesh, Vec3d point) {
    return Region(mesh, false, {}, 1 * mm).contains(cast<float>(point));
  };
  const Mesh outer = sphere_mesh({}, 10, 8), inner = sphere_mesh({}, 5, 8);
  // From the centre, the ray passes exactly through a vertex.
  EXPECT_TRUE(contains(sphere_mesh({}, 10, 8, true), {}));
  EXPECT_FALSE(contains(outer, at(-11, 0, 0)));
  EXPECT_TRUE(contains(joined(outer, inner, false), {}));
  EXPECT_FALSE(contains(joined(outer, inner, true), {}));
  EXPECT_TRUE(contains(joined(outer, inner, true), at(-7, 0, 0)));
  EXPECT_FALSE(contains(sheet_mesh(at(1, -5, -5), at(0, 10, 0), at(0, 0, 10)), {}));
}

TEST(Geometry, ConvexShapesGiveTrueDistances) {
  const auto distance = [](const Shape& shape, Vec3f point) {
    return Region(shape, false, {}, 0.1).nearest(point).distance;
  };
  EXPECT_NEAR(distance(Box{{}, {1, 2, 3}}, {4, 6, 1}), 5, 1e-5);
  EXPECT_NEAR(distance(Box{{}, {1, 2, 3}}, {0.5, 1.8F, 1}), -0.2, 1e-5);
  EXPECT_NEAR(distance(Cylinder{{}, {0, 2, 0}, 1}, {4, 6, 0}), 5, 1e-5);
  EXPECT_NEAR(distance(Capsule{{}, {0, 2, 0}, 1}, {3, 6, 0}), 4, 1e-5);
  EXPECT_NEAR(distance(Sphere{{1, 1, 1}, 2}, {1, 1, 1}), -2, 1e-5);
  EXPECT_NEAR(distance(Plane{{0, 1, 0}, {0, -2, 0}}, {7, 3, 7}), -2, 1e-5);
}

}  // namespace
}  // namespace cruor::testing
