// Surfaces on every back end, against the plain one.

#include <gtest/gtest.h>

#include <cstring>

#include "core/backends.hpp"
#include "core/scenes.hpp"
#include "surface/meshes.hpp"
#include "surface/point_mesher.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_EVERY_BACKEND(SurfaceParity);

const Execution plain{.backend = BackendKind::plain};

template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

TEST_P(SurfaceParity, TheSamePointsGiveTheSameMesh) {
  World world(busy_world(PressureMethod::pcisph), plain);
  world.advance(0.01);
  std::vector<Vec3d> points;
  for (const Particle& particle : world.particles()) points.push_back(particle.position);
  for (const SurfaceOptions options : {SurfaceOptions{.subdivision = 3}, {.anisotropic = false}}) {
    const SurfaceMesh found = PointMesher(GetParam()).mesh(points, mm, options);
    const SurfaceMesh expected = PointMesher(plain).mesh(points, mm, options);
    ASSERT_EQ(found.triangles, expected.triangles);
    for (std::size_t v = 0; v < found.positions.size(); ++v) {
      ASSERT_LT(length(found.positions[v] - expected.positions[v]), 0.01 * mm);
      ASSERT_LT(length(found.normals[v] - expected.normals[v]), 0.02);
    }

    Execution other_threads = GetParam();
    other_threads.threads = GetParam().backend == BackendKind::cpu ? 5 : 0;
    const SurfaceMesh again = PointMesher(other_threads).mesh(points, mm, options);
    EXPECT_TRUE(same_bits(again.positions, found.positions));
    EXPECT_TRUE(same_bits(again.normals, found.normals));
    EXPECT_TRUE(same_bits(again.thickness, found.thickness));
  }
}

TEST_P(SurfaceParity, AWorldAmongSolidsGivesTheSameVolumes) {
  World found(busy_world(PressureMethod::pcisph), GetParam());
  World expected(busy_world(PressureMethod::pcisph), plain);
  for (int frame = 0; frame < 2; ++frame) {
    found.advance(0.005);
    expected.advance(0.005);
    const SurfaceMesh mesh = found.surfaces().at(0), reference = expected.surfaces().at(0);
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_NEAR(mesh.volume() / reference.volume(), 1, 0.005);
    EXPECT_NEAR(mesh.area() / reference.area(), 1, 0.02);
  }
}

}  // namespace
}  // namespace cruor::testing
