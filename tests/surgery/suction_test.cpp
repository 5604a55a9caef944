#include <gtest/gtest.h>

#include "io/scene/scene.hpp"
#include "surgery/theatres.hpp"

namespace cruor::testing {
namespace {

double taken_over(World& world, double span) {
  const double before = world.take_readings().tool_volumes[0];
  world.advance(span);
  return (world.take_readings().tool_volumes[0] - before) / span;
}

WorldDefinition blood_pool(double spacing, double side, double depth) {
  WorldDefinition world = pool(spacing, side, depth);
  world.fluids[0].material = "blood";
  return world;
}

TEST(Suction, ASubmergedTipTakesItsRatedFlow) {
  struct Case {
    double spacing, diameter, flow, span;
  };
  for (const auto [spacing, diameter, flow, span] : {Case{1, 3, 0.1, 0.5},
                                                     {1, 8.0 / 3, 3, 0.5},
                                                     {0.7, 2, 2, 0.3},
                                                     {2, 2, 2, 0.5},
                                                     {1.2, 6.35, 30, 0.07}}) {
    WorldDefinition definition = blood_pool(spacing, 20, 18);
    definition.tools = {sucker(at(10, 5, 10), flow * ml)};
    definition.tools[0].diameter = diameter * mm;
    World world(definition);
    world.advance(0.02);
    const double taken = taken_over(world, span);
    RecordProperty("share_" + std::to_string(diameter) + "_" + std::to_string(flow),
                   std::to_string(taken / (flow * ml)));
    EXPECT_NEAR(taken / (flow * ml), 1, 0.05) << flow << " mL/s";
    EXPECT_TRUE(balances(world.ledger()[1]));
    EXPECT_LT(world.statistics().mean_compression, 1e-3);
  }
}

TEST(Suction, TakesNothingFromAfarOrThroughAThinWall) {
  WorldDefinition clear = blood_pool(1, 14, 6);
  clear.tools = {sucker(at(7, 9, 7), 2 * ml)};
  WorldDefinition walled = blood_pool(1, 14, 6);
  walled.solids.push_back(
      {.name = "lid", .shape = sheet_mesh(at(-1, 6, -1), at(16, 0, 0), at(0, 0, 16))});
  walled.tools = {sucker(at(7, 6.3, 7), 2 * ml)};
  WorldDefinition touching = walled, wide = clear;
  touching.tools[0].position = at(7, 6, 7);
  wide.tools[0].position = at(7, 8.5, 7);
  wide.tools[0].diameter = 8 * mm;
  for (WorldDefinition definition : {clear, walled, touching, wide}) {
    World world(definition);
    EXPECT_EQ(taken_over(world, 0.5), 0);
    definition.tools[0].activation = {{0, 0}};
    World idle(definition);
    idle.advance(0.5);
    EXPECT_EQ(world.state_hash(), idle.state_hash());
  }
}

TEST(Suction, SlowsAsItDrawsAirAndLeavesTheLevelNearItsTip) {
  WorldDefinition definition = blood_pool(1, 16, 9);
  definition.tools = {sucker(at(8, 6, 8), 2 * ml)};
  World world(definition);
  EXPECT_GT(taken_over(world, 0.2), 1.9 * ml);
  world.advance(0.5);
  EXPECT_LT(taken_over(world, 0.5), 1 * ml);
  world.advance(2);
  EXPECT_LT(taken_over(world, 0.3), 0.02 * ml);
  const double level = static_cast<double>(world.statistics().particles) / (16 * 16);
  RecordProperty("level_mm", std::to_string(level));
  EXPECT_NEAR(level, 4, 2);
}

TEST(Suction, PullsInADropBesideIt) {
  WorldDefinition definition = bed();
  definition.fluids = {{"blood", Box{at(-1, 0, -3), at(9, 2, 3)}}};
  definition.tools = {sucker(at(-2, 1.5, 0), 2 * ml)};
  World world(definition);
  world.advance(1);
  EXPECT_GT(world.ledger()[1].suctioned, 0.7 * world.ledger()[1].initial);
}

TEST(Suction, AThickLiquidFlowsAsTheVacuumAllows) {
  WorldDefinition definition = pool(1, 14, 12);
  definition.materials[0].viscosity = 1;
  definition.tools = {sucker(at(7, 4, 7), 2 * ml)};
  World world(definition);
  const double poiseuille = 400 * mmhg * pi * std::pow(2.25 * mm, 4) / (128 * 0.1);
  EXPECT_NEAR(taken_over(world, 0.5) / poiseuille, 1, 0.05);
}

TEST(Suction, HoldsTheLevelOfTheSharedWoundPool) {
  const std::filesystem::path file = CRUOR_SOURCE_DIR "/../shared/scenes/wound_pool.json";
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  World world(read_scene(file).world);
  world.advance(2.5);
  EXPECT_NEAR(static_cast<double>(world.statistics().particles), 5000, 100);
  EXPECT_TRUE(balances(world.ledger()[0]));
}

TEST(Irrigation, DoesNotPassThroughASheetThatItIsPressedOn) {
  WorldDefinition definition = empty_world(1);
  definition.solids = {
      {.name = "sheet", .shape = sheet_mesh(at(-200, 0, -200), at(400, 0, 0), at(0, 0, 400))}};
  for (const double gap : {0.0, 0.4, 0.8, 1.5}) {
    definition.tools = {{.name = "irrigator",
                         .kind = ToolKind::irrigation,
                         .position = at(0, gap, 0),
                         .flow_rate = 0.5 * ml}};
    World world(definition);
    world.advance(0.1);
    EXPECT_EQ(world.ledger()[1].emitted, gap < 0.5 ? 0U : 50U) << gap;
    for (const Particle& particle : world.particles()) ASSERT_GT(particle.position.y, 0) << gap;
  }
}

TEST(Irrigation, WashesBloodAway) {
  std::array<std::uint64_t, 2> left{};
  for (const int washes : {0, 1}) {
    WorldDefinition definition = bed();
    definition.fluids = {{"blood", Box{at(-4, 0, -4), at(4, 2, 4)}}};
    definition.tools = {{.name = "irrigator",
                         .kind = ToolKind::irrigation,
                         .position = at(-7, 6, 0),
                         .direction = Vec3d{1, -1, 0},
                         .flow_rate = washes * 2 * ml}};
    World world(definition);
    EXPECT_NEAR(flow_over(world, 1), washes * 2 * ml, 0.02 * ml);
    left[washes] = world.ledger()[1].present;
    EXPECT_EQ(world.definition().materials[2].name, "saline");
    EXPECT_TRUE(balances(world.ledger()[2]));
  }
  EXPECT_EQ(left[0], 128U);
  EXPECT_LT(left[1], 32U);
}

}  // namespace
}  // namespace cruor::testing
