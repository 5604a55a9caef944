// Bleeding over real anatomy, which is read from ../shared.

#include <gtest/gtest.h>

#include <filesystem>

#include "core/scenes.hpp"
#include "io/scene/scene.hpp"

namespace cruor::testing {
namespace {

/// How many of the mesh's triangles lie straight above a point, by trying every one.
int triangles_above(const TriangleMesh& mesh, Vec3d point) {
  int count = 0;
  for (const auto& corners : mesh.triangles) {
    const Vec3d a = mesh.vertices[corners[0]] - point, b = mesh.vertices[corners[1]] - point,
                c = mesh.vertices[corners[2]] - point;
    const double u = cross(b, c).y, v = cross(c, a).y, w = cross(a, b).y;
    count += u * v > 0 && v * w > 0 && (u * a.y + v * b.y + w * c.y) / (u + v + w) > 0 ? 1 : 0;
  }
  return count;
}

void bleed(const char* name, double duration) {
  const auto file = std::filesystem::path(CRUOR_SOURCE_DIR) / "../shared/scenes" / name;
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  const Scene scene = read_scene(file);
  const TriangleMesh& organ = *std::get<Mesh>(scene.world.solids[0].shape).surface;
  World world(scene.world);
  for (int look = 0; look < 2; ++look) {
    world.advance(duration / 2);
    for (const Particle& particle : world.particles()) {
      ASSERT_EQ(triangles_above(organ, particle.position) % 2, 0) << "particle " << particle.id;
    }
  }
  const LedgerRow blood = world.ledger()[0];
  const double expected =
      scene.world.sources[0].flow_rate.value_or(0) * duration / std::pow(scene.world.spacing, 3);
  EXPECT_NEAR(static_cast<double>(blood.emitted), expected, 0.01 * expected);
  EXPECT_TRUE(balances(blood));
  EXPECT_GT(blood.present, blood.emitted / 4);
  EXPECT_LE(world.statistics().mean_compression, 1e-3);
}

TEST(Organs, AnArteryBleedsOverALiverForOneBeat) { bleed("liver_bleed.json", 60.0 / 72); }
TEST(Organs, AVenuleOozesOnAGyrus) { bleed("gyrus_ooze.json", 2); }

}  // namespace
}  // namespace cruor::testing
