// Properties of flows. Those that `cruor validate` checks are tested in tests/validate.

#include "core/solvers.hpp"
#include "measure/dam_break.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_BOTH_SOLVERS(Flow);

void expect_within(double measured, double expected, double share, const char* what) {
  ::testing::Test::RecordProperty(what, std::to_string(measured / expected - 1));
  EXPECT_NEAR(measured, expected, share * std::abs(expected)) << what;
}

TEST_P(Flow, ASlipperyFloorDoesNotSlowTheLiquid) {
  WorldDefinition definition = empty_world(1, GetParam());
  definition.materials[0].viscosity = 0.05;
  definition.domain = {at(0, -5, 0), at(8, 15, 8), {true, false, true}};
  definition.solids = {{.name = "floor", .shape = Plane{{}, {0, 1, 0}}, .slip = true}};
  definition.fluids = {{.material = "liquid", .shape = box(8, 4, 8), .velocity = {0.1, 0, 0.05}}};
  World world(definition);
  world.advance(0.5);
  expect_within(mean_of(world, [](const Particle& particle) { return particle.velocity.x; }), 0.1,
                1e-3, "speed");
}

TEST_P(Flow, ADenserLiquidWeighsMoreAtTheSameSpacing) {
  WorldDefinition definition = pool(1.5, 15, 18, GetParam());
  definition.materials.push_back({.name = "heavy", .density = 1760, .viscosity = 2e-3});
  definition.fluids.insert(definition.fluids.begin(),
                           {.material = "heavy", .shape = box(15, 9, 15)});
  definition.probes = {{.name = "floor", .position = at(7.5, 0, 7.5)}};
  World world(definition);
  expect_within(read_after(world, 0.6, 0.3).probes[0], (1000 + 1760) * g * 9 * mm, 0.03,
                "pressure");
  expect_within(2 * mean_of(world, height), 18 * mm, 0.02, "depth");
}

TEST_P(Flow, ADroppedBlockGainsNoEnergyAtAnyScale) {
  for (const double spacing : {20.0, 0.5, 0.1}) {
    WorldDefinition definition = empty_world(spacing, GetParam());
    definition.solids = {
        {.name = "tank", .shape = box(20 * spacing, 60 * spacing, 20 * spacing), .hollow = true}};
    definition.fluids = {
        {.material = "liquid", .shape = Box{spacing * at(4, 10, 4), spacing * at(16, 22, 16)}}};
    World world(definition);
    const auto energy = [](const Particle& particle) {
      return g * height(particle) + square(speed(particle)) / 2;
    };
    double least = mean_of(world, energy);
    for (int frame = 0; frame < 60; ++frame) {
      world.advance(0.5 * std::sqrt(spacing * mm / g));
      ASSERT_LT(mean_of(world, energy), 1.02 * least) << spacing << " mm, frame " << frame;
      least = min(least, mean_of(world, energy));
    }
    EXPECT_LE(world.statistics().mean_compression, 1e-3);
  }
}

TEST_P(Flow, TheToleranceBoundsTheMeanCompression) {
  double looser = 1;
  for (const double tolerance : {5e-3, 1e-3, 2e-4}) {
    WorldDefinition definition = dam_break(2000);
    definition.solver = {GetParam(), tolerance};
    World world(definition);
    world.advance(1);
    EXPECT_LE(world.statistics().mean_compression, tolerance);
    EXPECT_LT(world.statistics().mean_compression, looser);
    looser = world.statistics().mean_compression;
  }
}

TEST_P(Flow, TheCallersIntervalsDoNotChangeTheAnswer) {
  const auto spread_after = [&](int intervals) {
    WorldDefinition definition = dam_break(1000);
    definition.solver.pressure = GetParam();
    definition.solver.time_step = 0.002;
    World world(definition);
    for (int k = 0; k < intervals; ++k) {
      world.advance(0.4 / intervals - 1e-7);
      world.advance(1e-7);
    }
    EXPECT_NEAR(world.time(), 0.4, 1e-12);
    EXPECT_GE(world.statistics().steps, 200U);
    return mean_of(world, [](const Particle& particle) { return particle.position.x; });
  };
  expect_within(spread_after(130), spread_after(1), 0.01, "spread");
}

TEST_P(Flow, SlowLiquidStillMovesFarFromTheOrigin) {
  WorldDefinition definition = empty_world(0.5, GetParam());
  const Vec3d far{200, 0, 0};
  definition.gravity = {};
  definition.fluids = {
      {.material = "liquid", .shape = Box{far, far + at(2, 2, 2)}, .velocity = {1e-4, 0, 0}}};
  World world(definition);
  world.advance(1);
  expect_within(
      mean_of(world, [](const Particle& particle) { return particle.position.x - 200.001; }), 1e-4,
      0.01, "travel");
}

}  // namespace
}  // namespace cruor::testing
