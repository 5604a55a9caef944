// Surfaces of simulated liquid, among solids.

#include <gtest/gtest.h>

#include "core/scenes.hpp"
#include "surface/meshes.hpp"

namespace cruor::testing {
namespace {

double volume_share(const World& world, const SurfaceMesh& mesh) {
  return mesh.volume() / std::pow(world.definition().spacing, 3) /
         static_cast<double>(world.statistics().particles);
}

TEST(LiquidSurface, EveryFrameOfASplashIsClosed) {
  WorldDefinition definition = pool(1, 24, 3);
  definition.solids[0].shape = box(24, 30, 24);
  definition.solids.push_back({.name = "ball", .shape = sphere_mesh(at(7, 4, 7), 4, 8)});
  definition.fluids.push_back({"liquid", Sphere{at(12, 14, 12), 5 * mm}, {0, -0.8, 0}});
  World world(definition);
  for (int frame = 0; frame < 20; ++frame) {
    world.advance(0.005);
    for (const int parts : {1, 2}) {
      const SurfaceMesh mesh = world.surfaces({.subdivision = parts}).at(0);
      ASSERT_TRUE(is_closed(mesh)) << frame;
      // No drop is lost, but the surface also wraps gaps that are narrower than a particle.
      EXPECT_GT(volume_share(world, mesh), 0.97) << frame;
      EXPECT_LT(volume_share(world, mesh), 1.15) << frame;
    }
  }
}

TEST(LiquidSurface, APoolIsFlatAndFillsItsTank) {
  for (const char* material : {"liquid", "blood"}) {
    WorldDefinition definition = pool(1, 26, 5.4);
    definition.fluids[0].material = material;
    World world(definition);
    world.advance(1.5);
    const SurfaceMesh mesh = world.surfaces().at(0);
    EXPECT_NEAR(volume_share(world, mesh), 1, 0.01);
    int top = 0;
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
      const Vec3d place = place_of(mesh, v) / mm;
      const double from_side = 13 - max(abs(place.x - 13), abs(place.z - 13));
      if (place.y < 4) {
        ASSERT_NEAR(min(place.y, from_side), -0.0125, 0.0125) << "neither on a wall nor on top";
      } else if (from_side > 6) {
        ASSERT_LT(degrees_between(cast<double>(mesh.normals[v]), {0, 1, 0}), 2);
        ASSERT_NEAR(mesh.thickness[v] / mm, 5.4, 0.25);
        ++top;
      }
    }
    EXPECT_GT(top, 500);
  }
}

TEST(LiquidSurface, ADropStandsOnASheetWithNoGapAndDoesNotShowThrough) {
  WorldDefinition definition = empty_world(0.5);
  definition.solids = {{.name = "sheet",
                        .shape = sheet_mesh(at(-20, 0, -20), at(40, 0, 0), at(0, 0, 40)),
                        .contact_angle = pi / 3}};
  definition.fluids = {{"blood", box(5, 4, 5)}};
  World world(definition);
  world.advance(0.5);
  const SurfaceMesh mesh = world.surfaces().at(0);
  EXPECT_NEAR(volume_share(world, mesh), 1, 0.03);
  for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
    const double y = place_of(mesh, v).y / definition.spacing;
    ASSERT_GT(y, 0);
    ASSERT_TRUE(y < 0.011 || mesh.normals[v].y > -0.3F) << "it overhangs at " << y;
  }
}

TEST(LiquidSurface, FollowsAMovingTank) {
  WorldDefinition definition = pool(1, 12, 5);
  definition.solids[0].motion = {{.time = 0.2, .translate = at(0, 10, 0)}};
  World world(definition);
  world.advance(0.1);
  const SurfaceMesh mesh = world.surfaces().at(0);
  const Vec3f lowest = std::ranges::min(mesh.positions, {}, &Vec3f::y);
  EXPECT_NEAR(mesh.origin.y + lowest.y, 5 * mm, 0.03 * mm);
}

TEST(LiquidSurface, EndsAtTheFacesOfAPeriodicDomain) {
  WorldDefinition definition = empty_world(1);
  definition.domain = {at(0, -5, 0), at(12, 20, 12), {true, false, true}};
  definition.solids = {{.name = "floor", .shape = Plane{}}};
  definition.fluids = {{"liquid", box(12, 5, 12), {0.05, 0, 0.02}}};
  World world(definition);
  world.advance(0.05);
  const SurfaceMesh mesh = world.surfaces().at(0);
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_NEAR(volume_share(world, mesh), 1, 0.03);
}

TEST(LiquidSurface, LiquidsThatMixShareOneAndCarryTheirValues) {
  WorldDefinition definition = empty_world(1);
  definition.gravity = {};
  definition.fluids = {{"saline", box(8, 8, 8), {0.1, 0, 0}},
                       {"blood", box(16, 8, 8), {0.1, 0, 0}},
                       {"heavy_oil", box(24, 8, 8)}};
  World world(definition);
  const std::vector<SurfaceMesh> meshes = world.surfaces();
  ASSERT_EQ(meshes.size(), 2U);
  const SurfaceMesh& mixture = meshes[0];
  EXPECT_EQ(mixture.materials, (std::vector{2, 1}));
  EXPECT_EQ(meshes[1].materials, std::vector{3});
  EXPECT_EQ(euler_characteristic(mixture), 2);
  EXPECT_NEAR(mixture.volume() / meshes[1].volume(), 2, 0.06);
  for (std::size_t v = 0; v < mixture.positions.size(); ++v) {
    const double x = place_of(mixture, v).x / mm;
    ASSERT_NEAR(mixture.concentration[v], x > 8 ? 1 : 0, abs(x - 8) > 2.5 ? 1e-3 : 0.7);
    ASSERT_NEAR(mixture.velocities[v].x, 0.1, 1e-4);
  }
  EXPECT_TRUE(world.surfaces({.attributes = false})[0].thickness.empty());
}

TEST(LiquidSurface, IsEmptyBeforeAWoundBleedsAndLeavesTheRunAsItWas) {
  WorldDefinition definition = busy_world(PressureMethod::pcisph);
  World watched(definition), unwatched(definition);
  EXPECT_TRUE(watched.surfaces().at(1).triangles.empty());
  for (int frame = 0; frame < 3; ++frame) {
    watched.advance(0.01);
    unwatched.advance(0.01);
    EXPECT_FALSE(watched.surfaces().at(1).triangles.empty());
  }
  EXPECT_EQ(watched.state_hash(), unwatched.state_hash());
}

}  // namespace
}  // namespace cruor::testing
