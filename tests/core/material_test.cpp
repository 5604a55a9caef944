// Tension, mixing, thick liquids and sealed containers. `cruor validate` has the exact shapes.

#include "core/solvers.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_BOTH_SOLVERS(Materials);

Vec3d mean_velocity(const World& world) {
  Vec3d mean{};
  for (int axis = 0; axis < 3; ++axis) {
    mean[axis] = mean_of(world, [&](const Particle& particle) { return particle.velocity[axis]; });
  }
  return mean;
}

TEST_P(Materials, ALopsidedDropNeitherPropelsNorSpinsItself) {
  WorldDefinition definition = empty_world(0.5, GetParam());
  definition.gravity = {};
  definition.fluids = {{.material = "water", .shape = box(4, 2, 3)},
                       {.material = "water", .shape = Sphere{at(0.5, 2, 1), 1.5 * mm}}};
  World world(definition);
  world.advance(0.5);
  EXPECT_LT(length(mean_velocity(world)), 2e-4);
  Vec3d center{}, spin{};
  for (int axis = 0; axis < 3; ++axis)
    center[axis] =
        mean_of(world, [&](const Particle& particle) { return particle.position[axis]; });
  double inertia = 0;
  for (const Particle& particle : world.particles()) {
    spin += cross(particle.position - center, cast<double>(particle.velocity));
    inertia += 2.0 / 3 * length_squared(particle.position - center);
  }
  EXPECT_LT(length(spin) / inertia, 0.5);  // rad/s
}

TEST_P(Materials, APlateCarriesOnlyTheWeightOfADropOnItOrUnderIt) {
  for (const double side : {1.0, -1.0}) {
    WorldDefinition definition = empty_world(0.5, GetParam());
    definition.solids = {{.name = "plate", .shape = Plane{{}, {0, side, 0}}, .contact_angle = 1}};
    definition.fluids = {{.material = "blood", .shape = Sphere{{}, 2.4 * mm}}};
    World world(definition);
    const double weight = static_cast<double>(world.statistics().particles) * 0.125e-9 * 1060 * g;
    EXPECT_NEAR(read_after(world, 0.3, 0.2).solids[0].force.y, -weight, 0.02 * weight) << side;
    EXPECT_LT(std::abs(mean_of(world, height)), 2 * mm);
  }
}

// Jurin's law: between plates, the rise is 2 tension cos(angle) / (density g gap). Particles under
// pressure stick a little, and stop this slow rise at half to two thirds of that.
TEST_P(Materials, LiquidRisesOrSinksInASlotByItsContactAngle) {
  for (const double degrees : {60, 120}) {
    WorldDefinition definition = empty_world(0.4, GetParam());
    definition.materials[0] = {"liquid", 1000, 0.02, 0.04};
    definition.domain = {at(-1, -1, 0), at(17, 20, 2.8), {false, false, true}};
    const double angle = degrees * pi / 180;
    definition.solids = {
        {.name = "tank",
         .shape = Box{at(0, 0, -9), at(16, 19, 9)},
         .hollow = true,
         .contact_angle = angle},
        {.name = "plate", .shape = Box{at(3.2, 2, -9), at(4, 19, 9)}, .contact_angle = angle}};
    definition.fluids = {{.material = "liquid", .shape = box(16, 6.4, 2.8)}};
    definition.probes = {
        {.name = "narrow", .kind = ProbeKind::volume, .shape = box(3.2, 19, 2.8)},
        {.name = "wide", .kind = ProbeKind::volume, .shape = Box{at(4, 0, 0), at(16, 19, 2.8)}}};
    World world(definition);
    const std::vector<double> volumes = read_after(world, 0.6, 0.01).probes;
    const double rise = (volumes[0] / 3.2 - volumes[1] / 12) / (2.8 * mm * mm);
    const double expected =
        2 * 0.04 * std::cos(angle) / (1000 * g) * (1 / (3.2 * mm) - 1 / (12 * mm));
    EXPECT_GT(rise / expected, 0.4) << degrees;
    EXPECT_LT(rise / expected, 1.1) << degrees;
  }
}

TEST_P(Materials, TensionIsNotFeltThroughAThinWall) {
  WorldDefinition definition = empty_world(0.5, GetParam());
  definition.gravity = {};
  definition.solids = {
      {.name = "sheet", .shape = sheet_mesh(at(-20, 0, -20), at(40, 0, 0), at(0, 0, 40))}};
  definition.fluids = {{.material = "blood", .shape = box(4, 2, 4)},
                       {.material = "blood", .shape = Box{at(2, -2, 0), at(6, 0, 4)}}};
  World world(definition);
  world.advance(0.3);
  const double apart = 2 * mean_of(world, [](const Particle& particle) {
                         return height(particle) > 0 ? -particle.position.x : particle.position.x;
                       });
  EXPECT_NEAR(apart, 2 * mm, 0.25 * mm);
}

TEST_P(Materials, AThickerLiquidSpreadsLessAndStillFallsFreely) {
  double last_height = 0;
  for (const double viscosity : {0.1, 1.0, 10.0, 100.0}) {
    WorldDefinition definition = empty_world(0.5, GetParam());
    definition.materials[0].viscosity = viscosity;
    definition.fluids = {{.material = "liquid", .shape = box(5, 5, 5)}};
    World falling(definition);
    falling.advance(0.05);
    EXPECT_NEAR(mean_velocity(falling).y, -0.05 * g, 0.01 * 0.05 * g) << viscosity;

    definition.solids = {{.name = "plate", .shape = Plane{}}};
    World world(definition);
    for (int frame = 0; frame < 12; ++frame) world.advance(1.0 / 60);
    EXPECT_GT(mean_of(world, height), last_height) << viscosity;
    EXPECT_LT(world.statistics().steps, 500U);
    last_height = mean_of(world, height);
  }
  EXPECT_LT(last_height, 2.5 * mm);
}

TEST_P(Materials, SalineDilutesBloodAndDoesNotSeparateAgain) {
  WorldDefinition definition = pool(1, 12, 8, GetParam());
  definition.fluids[0].material = "blood";
  definition.sources = {{.name = "jet",
                         .material = "saline",
                         .position = at(3, 4, 0),
                         .on = "tank",
                         .diameter = 1.5 * mm,
                         .flow_rate = 1.5e-6,
                         .stop = 0.5}};
  World world(definition);
  world.advance(1.5);
  const auto blood_share = [](const Particle& particle) {
    return particle.material == 1 ? particle.concentration : 1 - particle.concentration;
  };
  const double whole = 1152.0 / (1152 + 750);
  // Unmixed, the mean departure from the whole would be 0.48.
  EXPECT_NEAR(mean_of(world, blood_share), whole, 0.03);
  EXPECT_LT(
      mean_of(world,
              [&](const Particle& particle) { return std::abs(blood_share(particle) - whole); }),
      0.25);
  for (const Particle& particle : world.particles()) {
    ASSERT_LE(particle.viscosity, 1.01 * std::pow(0.056, blood_share(particle)) *
                                      std::pow(1.1e-3, 1 - blood_share(particle)));
  }
}

TEST_P(Materials, SealedContainersFindTheirOwnPressureLevelBesideAnOpenPool) {
  WorldDefinition definition = empty_world(1, GetParam());
  const Mesh small = sphere_mesh(at(-8, 6, 0), 5.3, 12), large = sphere_mesh(at(8, 8, 0), 7.1, 12);
  definition.solids = {{.name = "both", .shape = joined(small, large, false), .hollow = true}};
  definition.fluids = {{.material = "liquid", .shape = large, .volume = 5e-7},
                       {.material = "liquid", .shape = small}};
  definition.probes = {{.name = "low", .position = at(-8, 3, 0)},
                       {.name = "high", .position = at(-8, 9, 0)}};
  World world(definition);
  const std::vector<double> pressures = read_after(world, 0.6, 0.4).probes;
  EXPECT_NEAR(pressures[0] - pressures[1], 1000 * g * 6 * mm, 0.08 * 1000 * g * 6 * mm);
  EXPECT_LT(pressures[0], 300);
  EXPECT_LT(world.statistics().mean_pressure_iterations, 15);
  EXPECT_LT(mean_of(world, speed), 0.01);
}

TEST_P(Materials, OilThreePercentLighterRisesInASealedBox) {
  WorldDefinition definition = empty_world(1.5, GetParam());
  definition.solids = {{.name = "box", .shape = box(21, 30, 21), .hollow = true}};
  definition.fluids = {
      {.material = "silicone_oil_1000", .shape = Sphere{at(10.5, 10, 10.5), 5.5 * mm}},
      {.material = "water", .shape = box(21, 30, 21)}};
  World world(definition);
  world.advance(1.2);
  double sum = 0, count = 0;
  for (const Particle& particle : world.particles()) {
    if (world.definition().materials[particle.material].name == "water") continue;
    sum += height(particle);
    ++count;
  }
  EXPECT_GT(sum / count, 20 * mm);
}

}  // namespace
}  // namespace cruor::testing
