#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "surgery/theatres.hpp"

namespace cruor::testing {
namespace {

TEST(Forces, AHeldBallFeelsItsBuoyancy) {
  for (const char* material : {"liquid", "blood"}) {
    WorldDefinition definition = pool(1, 20, 18);
    definition.fluids[0].material = material;
    definition.tools = {
        {.name = "ball", .position = at(12, 8, 10), .shape = Sphere{at(10, 8, 10), 5 * mm}}};
    World world(definition);
    const Wrench wrench = read_after(world, 0.5, 0.5).solids[1];
    const double buoyancy = world.definition().materials.back().density * g * 4 * pi / 3 * 125e-9;
    RecordProperty(material, std::to_string(wrench.force.y / buoyancy));
    EXPECT_NEAR(wrench.force.y / buoyancy, 1, 0.05);
    EXPECT_NEAR(wrench.torque.z / (-2 * mm * wrench.force.y), 1, 0.1);
  }
}

TEST(Forces, ABallInASealedTankFeelsItsBuoyancy) {
  WorldDefinition definition = pool(1, 20, 18);
  definition.solids[0].shape = definition.fluids[0].shape;
  definition.tools = {{.name = "ball", .shape = Sphere{at(10, 8, 10), 5 * mm}}};
  World world(definition);
  const double share =
      read_after(world, 0.3, 0.3).solids[1].force.y / (1000 * g * 4 * pi / 3 * 125e-9);
  RecordProperty("share", std::to_string(share));
  EXPECT_NEAR(share, 1, 0.05);
}

/// A ball of 2 mm radius, driven at 20 mm/s along a tube of 20 mm radius and 1 Pa s.
WorldDefinition driven_ball(double spacing) {
  WorldDefinition world = empty_world(spacing);
  world.materials[0].viscosity = 1;
  world.gravity = {};
  const Cylinder tube{at(-25, 0, 0), at(25, 0, 0), 20 * mm};
  world.solids = {{.name = "tube", .shape = tube, .hollow = true}};
  world.fluids = {{"liquid", tube}};
  world.tools = {
      {.name = "ball", .shape = Sphere{at(-4, 0, 0), 2 * mm}, .motion = {{1, at(20, 0, 0)}}}};
  return world;
}

TEST(Forces, ADrivenBallFeelsStokessDragUnderGravityToo) {
  for (const double spacing : {1.25, 1.0}) {
    WorldDefinition definition = driven_ball(spacing);
    definition.gravity = {0, -g, 0};
    World world(definition);
    const double drag = -read_after(world, 0.1, 0.4).solids[1].force.x;
    RecordProperty("drag_mn_" + std::to_string(spacing), std::to_string(1e3 * drag));
    EXPECT_NEAR(drag, 0.95e-3, 0.15 * 0.95e-3);
    EXPECT_LT(world.statistics().mean_compression, 1e-3);
  }
}

TEST(Forces, ADrivenBallFeelsStokessDragAndSoDoesAHand) {
  World world(driven_ball(1));
  const auto plain = world.haptics(1),
             strong = world.haptics(1, {.gain = 1000, .force_limit = 1.5});
  const double drag = -read_after(world, 0.2, 0.2).solids[1].force.x;
  RecordProperty("drag_mn", std::to_string(1e3 * drag));
  EXPECT_NEAR(drag, 0.95e-3, 0.15 * 0.95e-3);

  const Pose<double> pose = world.solid_pose(1);
  const double felt = -plain->query(pose, {0.02, 0, 0}).force.x;
  EXPECT_NEAR(felt / drag, 1, 0.2);
  EXPECT_NEAR(-plain->query(pose, {0.04, 0, 0}).force.x / felt, 2, 0.4);
  EXPECT_NEAR(plain->query(pose, {}).force.x / felt, 0, 0.4);
  EXPECT_LT(plain->query(pose, {0.02, 0, 0}, {0, 0, 50}).torque.z, -5e-6);
  EXPECT_NEAR(-strong->query(pose, {0.02, 0, 0}).force.x, 1000 * felt, 1e-9);
  EXPECT_NEAR(length(strong->query(pose, {1, 0, 0}).force), 1.5, 1e-9);
  EXPECT_EQ(length(plain->query({{}, {1, 0, 0}}, {0.02, 0, 0}).force), 0);
  EXPECT_EQ(length(plain->query(pose, {std::nan(""), 0, 0}).force), 0);
}

// ThreadSanitizer cannot see into oneTBB, so the world has one thread.
TEST(Haptics, TwoHandsQueryWhileTheWorldSteps) {
  WorldDefinition definition = pool(1, 16, 8);
  definition.tools = {{.name = "left", .position = at(4, 3, 8)},
                      {.name = "right", .position = at(12, 3, 8)}};
  World world(definition, {.threads = 1});
  std::atomic<bool> done = false;
  std::array<double, 2> felt{};
  std::vector<std::jthread> hands;
  hands.reserve(2);
  for (const int hand : {0, 1}) {
    hands.emplace_back([&, hand, haptics = world.haptics(1 + hand)] {
      for (bool last = false; !last; std::this_thread::yield()) {
        last = done;
        felt[hand] = haptics->query({}, {0, 0, hand - 0.5}).force.z;
      }
    });
  }
  world.advance(0.2);
  done = true;
  hands.clear();
  EXPECT_GT(felt[0], 1e-3);
  EXPECT_LT(felt[1], -1e-3);
}

}  // namespace
}  // namespace cruor::testing
