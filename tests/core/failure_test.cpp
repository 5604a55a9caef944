// What a world does when a step fails, or liquid has nowhere to go.

#include <gmock/gmock.h>

#include <limits>

#include "core/one_step.hpp"
#include "core/solvers.hpp"
#include "world/unstable.hpp"

namespace cruor::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

CRUOR_SUITE_FOR_BOTH_SOLVERS(Failures);

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

TEST_P(Failures, AWorldStopsAtItsLastGoodStepAndCanGoOnFromThere) {
  WorldDefinition definition = empty_world(1000, GetParam());
  definition.gravity = {0, -5000, 0};
  definition.domain = {splat(-2000.0), splat(2000.0)};
  definition.fluids = {{.material = "liquid", .shape = Box{{}, splat(2.0)}}};
  World world(definition);
  EXPECT_THAT([&] { world.advance(1); }, ThrowsMessage<Unstable>(HasSubstr("over 1500 m/s")));
  EXPECT_GE(world.statistics().retries, 4U);
  EXPECT_NEAR(world.time(), 0.3, 0.002);
  EXPECT_NEAR(mean_of(world, speed), 5000 * world.time(), 0.1);
  EXPECT_EQ(world.ledger()[0].present, 8U);

  world.set_gravity({0, 5000, 0});
  world.advance(0.1);
  EXPECT_NEAR(mean_of(world, speed), 1000, 10);
}

TEST_P(Failures, ABadPressureIsDroppedAndABadSpeedSpoilsNoOtherParticle) {
  OneStep run(pool(1, 8, 4, GetParam()), random_points(100, at(8, 8, 8), 1), {});
  Simulation& simulation = run.simulation;
  const auto step_to = [&](double time) {
    while (simulation.control().time < time) simulation.step_towards(time);
  };
  simulation.set(simulation.state().particles.warm_start + 7, no_number);
  step_to(0.002);
  EXPECT_GE(simulation.control().retries, 1U);
  for (const Record& velocity : simulation.particles().velocity)
    ASSERT_TRUE(std::isfinite(length(velocity.vector)));

  const HostParticles before = simulation.particles();
  simulation.set(simulation.state().particles.velocity + 7, Record{{splat(no_number), 0}});
  EXPECT_THAT([&] { step_to(0.004); }, ThrowsMessage<Unstable>(HasSubstr("not a finite number")));
  EXPECT_EQ(simulation.control().time, 0.002);
  const HostParticles after = simulation.particles();
  ASSERT_EQ(after.id, before.id);
  for (std::size_t i = 0; i < after.id.size(); ++i) {
    ASSERT_EQ(length(after.position[i].vector - before.position[i].vector), 0);
    ASSERT_TRUE(i == 7 || length(after.velocity[i].vector - before.velocity[i].vector) == 0);
  }
}

TEST_P(Failures, AFullChamberTakesOnlyWhatLeavesItAndTheSourceSaysSoOnce) {
  WorldDefinition definition = pool(1, 10, 8, GetParam());
  definition.solids[0].shape = definition.fluids[0].shape;
  definition.sources = {{.name = "tap",
                         .material = "liquid",
                         .position = at(3, 0, 3),
                         .on = "tank",
                         .flow_rate = 2e-7}};
  definition.tools = {{.name = "sucker",
                       .kind = ToolKind::suction,
                       .position = at(7, 5, 7),
                       .flow_rate = 1e-7,
                       .start = 0.1}};
  std::vector<std::string> warnings;
  World world(definition, {.warn = [&](const std::string& text) { warnings.push_back(text); }});
  world.advance(0.1);
  const Blockage blockage = world.take_readings().blockages[0];
  EXPECT_EQ(blockage.now, Blocked::full);
  EXPECT_NEAR(blockage.withheld, 2e-8, 3e-9);

  world.advance(0.3);
  const LedgerRow row = world.ledger()[0];
  EXPECT_NEAR(static_cast<double>(row.suctioned), 30, 3);
  EXPECT_NEAR(static_cast<double>(row.present), static_cast<double>(row.initial), 4);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"tap\" is blocked")));
}

TEST_P(Failures, APistonThatLeavesNoRoomNeitherStallsTheStepsNorBreachesTheVessel) {
  WorldDefinition definition = pool(1, 8, 4, GetParam());
  definition.solids[0].motion = {{0.2, at(0, 1, 0)}};
  definition.solids.push_back({.name = "piston",
                               .shape = sheet_mesh(at(-9, 5, -9), at(30, 0, 0), at(0, 0, 30)),
                               .motion = {{0.2, at(0, -2, 0)}}});
  definition.solids.push_back({.name = "sill", .shape = Box{at(-9, 0.6, -9), at(3, 1.2, 20)}});
  World world(definition);
  world.advance(0.25);
  EXPECT_LT(world.statistics().steps, 2000U);
  EXPECT_LT(greatest_of(world, speed), 2);
  EXPECT_EQ(world.ledger()[0].present, world.ledger()[0].initial);
  for (const Particle& particle : world.particles())
    ASSERT_GE(world.nearest_point(0, particle.position).distance, 0);
}

TEST_P(Failures, ADropThatFallsFarShortensNoStepUntilItNearsSomething) {
  WorldDefinition definition = empty_world(1, GetParam());
  definition.materials[0].surface_tension = 0.03;
  definition.solids = {{.name = "floor", .shape = Plane{at(0, -1500, 0), {0, 1, 0}}}};
  definition.fluids = {{.material = "liquid", .shape = Sphere{{}, 2 * mm}}};
  World world(definition);
  world.advance(0.5);
  EXPECT_LT(world.statistics().steps, 400U);  // a spacing a step would be 1,200
  world.advance(0.07);
  EXPECT_GT(greatest_of(world, [](const Particle& each) { return -height(each); }), 1.49);
  EXPECT_LT(greatest_of(world, speed), 2 * sqrt(2 * g * 1.5));
}

}  // namespace
}  // namespace cruor::testing
