// Flows with known answers.

#include <array>

#include "core/solvers.hpp"
#include "measure/dam_break.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_BOTH_SOLVERS(Flow);

void expect_within(double measured, double expected, double share, const char* what) {
  ::testing::Test::RecordProperty(what, std::to_string(measured / expected - 1));
  EXPECT_NEAR(measured, expected, share * std::abs(expected)) << what;
}

TEST_P(Flow, APoolAtRestKeepsItsDepthAndHasHydrostaticPressure) {
  // The second spacing does not divide the tank.
  for (const double spacing : {2.0, 1.7}) {
    WorldDefinition definition = pool(spacing, 30, 30, GetParam());
    definition.probes = {{.name = "floor", .position = at(15, 0, 15)},
                         {.name = "middle", .position = at(15, 15, 15)},
                         {.name = "side", .position = at(0, 12, 15)},
                         {.name = "level", .kind = ProbeKind::level, .position = at(15, 1, 15)},
                         {.name = "air", .position = at(15, 40, 15)}};
    World world(definition);
    const Readings readings = read_after(world, 1.5, 0.5);
    expect_within(readings.probes[0], 1000 * g * 30 * mm, 0.03, "floor_pressure");
    expect_within(readings.probes[1], 1000 * g * 15 * mm, 0.03, "middle_pressure");
    expect_within(readings.probes[2], 1000 * g * 18 * mm, 0.03, "side_pressure");
    expect_within(readings.probes[3], 30 * mm, 0.02, "level");
    EXPECT_EQ(readings.probes[4], 0);
    expect_within(2 * mean_of(world, height), 30 * mm, 0.02, "depth");
    expect_within(readings.solids[0].force.y, -0.027 * g, 0.01, "weight");
    EXPECT_LT(mean_of(world, speed), 0.01);
    EXPECT_LE(world.statistics().mean_compression, 1e-3);
  }
}

// Martin and Moyce 1952, Phil. Trans. R. Soc. A 244:312, as digitised in PySPH: the front of a
// column of base a = 57.15 mm and height 2a, as Z = x / a against T = t sqrt(2g / a).
TEST_P(Flow, ASurgeFrontFollowsMartinAndMoyce) {
  constexpr std::array<std::array<double, 2>, 15> measured = {{{0.832, 1.217},
                                                               {1.219, 1.474},
                                                               {1.997, 2.292},
                                                               {2.547, 2.995},
                                                               {3.345, 4.134},
                                                               {4.034, 4.944},
                                                               {4.418, 5.881},
                                                               {5.091, 6.980},
                                                               {5.685, 7.945},
                                                               {6.306, 8.966},
                                                               {6.822, 9.986},
                                                               {7.439, 10.963},
                                                               {8.031, 11.977},
                                                               {8.633, 13.005},
                                                               {9.237, 13.970}}};
  constexpr double base = 57.15, spacing = base / 20, gate_delay = 0.2;
  WorldDefinition definition = empty_world(spacing, GetParam());
  definition.domain = {at(-10, -10, 0), at(20 * base, 4 * base, 6 * spacing), {false, false, true}};
  definition.solids = {{.name = "floor", .shape = Plane{{}, {0, 1, 0}}},
                       {.name = "back", .shape = Plane{{}, {1, 0, 0}}}};
  definition.fluids = {{.material = "liquid", .shape = box(base, 2 * base, 6 * spacing)}};
  World world(definition);
  double error = 0;
  for (const auto& [time, front] : measured) {
    world.advance((time - gate_delay) / std::sqrt(2 * g / (base * mm)) - world.time());
    const double x =
        greatest_of(world, [](const Particle& particle) { return particle.position.x; });
    error += std::abs((x / mm + spacing / 2) / base / front - 1) / measured.size();
  }
  RecordProperty("mean_error", std::to_string(error));
  EXPECT_LT(error, 0.1);
}

TEST_P(Flow, GravityDrivesPoiseuilleFlowBetweenPlates) {
  constexpr double viscosity = 0.1, gap = 10 * mm, drive = 2;
  WorldDefinition definition = empty_world(1, GetParam());
  definition.materials[0].viscosity = viscosity;
  definition.gravity = {drive, 0, 0};
  definition.domain = {at(0, -5, 0), at(6, 15, 5), {true, false, true}};
  definition.solids = {{.name = "lower", .shape = Plane{{}, {0, 1, 0}}},
                       {.name = "upper", .shape = Plane{{0, gap, 0}, {0, -1, 0}}}};
  definition.fluids = {{.material = "liquid", .shape = box(6, 10, 5)}};
  World world(definition);
  const Readings readings = read_after(world, 0.8, 0.1);
  expect_within(mean_of(world, [](const Particle& particle) { return particle.velocity.x; }),
                1000 * drive * gap * gap / (12 * viscosity), 0.05, "mean_speed");
  expect_within(readings.solids[0].force.x, 0.5 * 3e-4 * drive, 0.02, "drag");
  EXPECT_EQ(world.ledger()[0].present, 300U);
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
