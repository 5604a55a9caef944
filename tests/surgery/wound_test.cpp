#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "surgery/theatres.hpp"

namespace cruor::testing {
namespace {

/// The pressure, in mmHg, that the stated law needs for a flow of blood.
double pressure_for(double flow, double diameter, double resistance) {
  const double speed = flow / (pi / 4 * square(diameter * mm));
  return (530 * square(speed) + 6 * pi * 0.00345 * speed / (diameter * mm)) / mmhg +
         resistance * 60 * flow / ml;
}

TEST(Wound, FollowsItsLawAndIsSlowedByAmbientPressure) {
  struct Case {
    double diameter, pressure, resistance, ambient;
  };
  for (const auto [diameter, pressure, resistance, ambient] :
       {Case{1, 100, 0, 0}, {0.3, 60, 0, 0}, {2, 8, 0.4, 0}, {2, 15, 0.4, 12}, {1, 25, 2, 0}}) {
    WorldDefinition definition = bed();
    definition.sources = {wound(diameter, pressure, resistance)};
    definition.ambient_pressure = ambient * mmhg;
    World world(definition);
    EXPECT_NEAR(pressure_for(flow_over(world, 0.6), diameter, resistance) / (pressure - ambient), 1,
                0.02);
    EXPECT_TRUE(balances(world.ledger()[1]));
  }
  WorldDefinition definition = bed();
  definition.sources = {wound(2, 8)};
  definition.ambient_pressure = 12 * mmhg;
  World world(definition);
  EXPECT_EQ(flow_over(world, 0.1), 0);
}

TEST(Wound, PresetsBleedInTheirGrades) {
  for (const auto& [vessel, low, high] :
       {std::tuple(Vessel::artery, 50, 120), {Vessel::vein, 10, 50}, {Vessel::capillary, 1, 5}}) {
    WorldDefinition definition = bed();
    definition.sources = {{.name = "wound", .position = Vec3d{}, .on = "tissue", .vessel = vessel}};
    World world(definition);
    std::vector<double> flows(8);
    for (double& flow : flows) flow = 60 / ml * flow_over(world, 1 / 1.2 / 8);
    const double mean = std::accumulate(flows.begin(), flows.end(), 0.0) / 8;
    EXPECT_GT(mean, low);
    EXPECT_LT(mean, high);
    if (vessel == Vessel::artery) {
      EXPECT_GT(std::ranges::max(flows), 1.25 * std::ranges::min(flows));
    }
  }
}

TEST(Wound, AnInstrumentPressedOnItSlowsItUntilItIsLifted) {
  WorldDefinition definition = bed();
  definition.sources = {wound(2, 8, 0.4)};
  // It is a wound because it lies on the tissue, though it does not say so.
  definition.sources[0].on.clear();
  definition.sources[0].direction = Vec3d{0, 1, 0};
  definition.tools = {{.name = "finger", .position = at(0, 8, 0), .diameter = 10 * mm}};
  World world(definition);
  const auto flow_at = [&](double gap) {
    world.move_solid(1, {{}, at(0, gap - 8, 0)}, 0.1);
    world.advance(0.15);
    return flow_over(world, 0.3);
  };
  const double free = flow_at(8);
  EXPECT_NEAR(flow_at(1) / free, 0.5, 0.3);
  EXPECT_EQ(flow_at(0.1), 0);
  EXPECT_NEAR(flow_at(8) / free, 1, 0.03);
}

TEST(Jet, FliesItsParabolaInLongSteps) {
  WorldDefinition definition = empty_world(1);
  definition.domain = {at(-10, -2000, -100), at(2000, 1000, 100)};
  definition.sources = {{.name = "jet",
                         .material = "liquid",
                         .position = Vec3d{},
                         .direction = Vec3d{3, 4, 0},
                         .flow_rate = 5 * ml}};
  World world(definition);
  world.advance(0.3);
  EXPECT_LT(world.statistics().steps, 200U);
  for (const Particle& particle : world.particles()) {
    const double time = particle.position.x / 3;
    ASSERT_NEAR(particle.position.y, 4 * time - g / 2 * square(time), 0.012);
    ASSERT_NEAR(particle.velocity.y, 4 - g * time, 0.1);
  }
  EXPECT_NEAR(greatest_of(world, [](const Particle& particle) { return particle.position.x; }), 0.9,
              0.02);
}

TEST(Jet, GivesItsMomentumToAPoolAndNothingCrossesTheFloor) {
  WorldDefinition definition = pool(1, 24, 8);
  definition.solids[0].shape = box(24, 200, 24);
  definition.sources = {
      {.name = "jet", .material = "liquid", .position = at(12, 60, 12), .flow_rate = 3 * ml}};
  World world(definition);
  const double force = -read_after(world, 0.3, 0.2).solids[0].force.y;
  const double weight = 1000 * g * (24 * 24 * 8e-9 + 3 * ml * 0.4);
  EXPECT_NEAR(force - weight, 1000 * 3 * ml * 3, 1.5e-3);
  EXPECT_LT(world.statistics().steps, 500U);
  EXPECT_LT(world.statistics().mean_compression, 1e-3);
  EXPECT_EQ(world.ledger()[0].escaped, 0U);
}

TEST(Cautery, SealsAWoundForGoodAndLeavesABurn) {
  for (const Vec3d tip : {at(0, 0, 0), at(0, 1, 0), at(1, 0.5, 0)}) {
    WorldDefinition definition = bed();
    definition.sources = {wound(1, 93, 1)};
    definition.tools = {cautery(tip)};
    definition.tools[0].stop = 2;
    definition.tools[0].motion = {{2}, {2.2, at(0, 10, 0)}};
    World world(definition);
    world.advance(2.2);
    EXPECT_EQ(flow_over(world, 1), 0);
    const std::vector<Burn> burns = world.burns();
    ASSERT_GT(burns.size(), 10U);
    EXPECT_GT(std::ranges::max(burns, {}, &Burn::degree).degree, 0.9);
    for (const Burn& burn : burns) {
      EXPECT_LT(length(burn.position), 6 * mm);
      EXPECT_NEAR(burn.position.y, 0, 1e-6);
    }
  }
}

TEST(Cautery, DoesNothingFromAfarOrInTheAir) {
  for (const Vec3d tip : {at(15, 0, 0), at(8, 12, 0)}) {
    WorldDefinition definition = bed();
    definition.sources = {wound(1, 25, 2)};
    definition.tools = {cautery(tip)};
    World world(definition);
    const double before = flow_over(world, 0.5);
    world.advance(3);
    EXPECT_NEAR(flow_over(world, 0.5) / before, 1, 0.02);
    EXPECT_EQ(world.burns().empty(), tip.y > 0);
  }
}

TEST(Cautery, LargerVesselsAndLessPowerTakeLonger) {
  const auto time_to_seal = [](double diameter, double power) {
    WorldDefinition definition = bed();
    definition.sources = {wound(diameter, 8, 0.4)};
    definition.tools = {cautery(at(0, 1.2, 0), power)};
    World world(definition);
    while (world.time() < 20 && flow_over(world, 0.1) > 0) continue;
    return world.time();
  };
  const double small = time_to_seal(1, 30), large = time_to_seal(3, 30), weak = time_to_seal(1, 8);
  RecordProperty("seconds", fmt::format("{} {} {} {}", small, time_to_seal(2, 30), large, weak));
  EXPECT_LT(small, 2);
  EXPECT_GT(large, 2 * small);
  EXPECT_GT(weak, 2 * small);
  EXPECT_LT(max(large, weak), 20);
}

}  // namespace
}  // namespace cruor::testing
