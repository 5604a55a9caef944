// Solids hold liquid, and feel it.

#include "core/solvers.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_BOTH_SOLVERS(Solids);

TEST_P(Solids, EveryHollowShapeHoldsLiquidAndCarriesItsWeight) {
  const std::vector<Shape> shapes = {Sphere{{}, 9 * mm},
                                     Cylinder{at(-6, -3, 0), at(6, 3, 1), 6 * mm},
                                     Capsule{at(-4, -3, 0), at(4, 3, 1), 6 * mm},
                                     sphere_mesh({}, 9, 8, true), sphere_mesh({}, 9, 90)};
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(&shape - shapes.data());
    WorldDefinition definition = empty_world(1, GetParam());
    definition.solids = {{.name = "cup", .shape = shape, .hollow = true}};
    definition.fluids = {{.material = "liquid", .shape = shape, .volume = 6e-7}};
    World world(definition);
    EXPECT_NEAR(read_after(world, 0.1, 0.3).solids[0].force.y, -6e-4 * g, 0.01 * 6e-4 * g);
    EXPECT_EQ(world.ledger()[0].present, 600U);
    EXPECT_LT(greatest_of(world, speed), 0.1);
  }
}

TEST_P(Solids, AHeldBallFeelsItsBuoyancyAndItsMoment) {
  WorldDefinition definition = pool(1, 20, 20, GetParam());
  definition.solids.push_back(
      {.name = "ball", .shape = Sphere{at(10, 9, 10), 5 * mm}, .pivot = at(0, 9, 10)});
  World world(definition);
  const Wrench wrench = read_after(world, 0.3, 0.4).solids[1];
  const double buoyancy = 1000 * g * 4 / 3 * pi * std::pow(5 * mm, 3);
  RecordProperty("error", std::to_string(wrench.force.y / buoyancy - 1));
  EXPECT_NEAR(wrench.force.y, buoyancy, 0.1 * buoyancy);
  EXPECT_NEAR(wrench.torque.z, 10 * mm * wrench.force.y, 0.02 * 10 * mm * buoyancy);
}

TEST_P(Solids, AShakenAndSpunSheetLosesNothing) {
  WorldDefinition definition = empty_world(1, GetParam());
  SolidDefinition cup{.name = "cup", .shape = sphere_mesh({}, 8, 10, true), .hollow = true};
  for (int k = 1; k <= 20; ++k) {
    // From half a spacing to ten in each sixtieth of a second.
    cup.motion.push_back({k / 60.0, at(k % 2 * 0.5 * k, k % 3, 0), {{1, 1, 0}, 0.6 * k}});
  }
  definition.solids = {cup};
  definition.fluids = {{.material = "liquid", .shape = cup.shape, .volume = 1e-6}};
  World world(definition);
  for (int frame = 0; frame < 24; ++frame) {
    world.advance(1.0 / 60);
    const Pose<double> pose = world.solid_pose(0);
    ASSERT_LT(greatest_of(world,
                          [&](const Particle& particle) {
                            return length(pose.to_local(particle.position));
                          }),
              8 * mm);
  }
  EXPECT_EQ(world.ledger()[0].present, 1000U);
}

TEST_P(Solids, AJetNeitherCrossesAThinWallNorIsFeltThroughIt) {
  const std::vector<Shape> walls = {Box{at(-0.1, -30, -30), at(0.1, 30, 30)},
                                    sheet_mesh(at(0, -30, -30), at(0, 60, 0), at(0, 0, 60))};
  for (const Shape& wall : walls) {
    WorldDefinition definition = empty_world(1, GetParam());
    definition.gravity = {};
    definition.domain = {at(-20, -20, -20), at(20, 20, 20)};
    definition.solids = {{.name = "wall", .shape = wall}};
    definition.fluids = {{.material = "liquid", .shape = Box{at(0.1, -4, -4), at(4.1, 4, 4)}}};
    definition.sources = {{.name = "jet",
                           .material = "blood",
                           .position = at(-8, 0, 0),
                           .diameter = 4 * mm,
                           .direction = Vec3d{1, 0, 0},
                           .flow_rate = 2 * pi * square(2 * mm)}};
    World world(definition);
    const double push = read_after(world, 0.02, 0.04).solids[0].force.x;
    for (const Particle& particle : world.particles()) {
      ASSERT_EQ(particle.position.x > 0, particle.material == 0);
      ASSERT_LT(speed(particle), particle.material == 0 ? 1e-3 : 4);
    }
    const double momentum_flux = 1060 * definition.sources[0].flow_rate.value_or(0) * 2;
    EXPECT_NEAR(push, momentum_flux, 0.15 * momentum_flux);
  }
}

TEST_P(Solids, APistonLiftsTheLiquidAndThenHolds) {
  WorldDefinition definition = pool(1, 8, 8, GetParam());
  definition.solids.push_back(
      {.name = "piston", .shape = Plane{{}, {0, 1, 0}}, .motion = {{0.2, at(0, 5, 0)}}});
  World world(definition);
  EXPECT_NEAR(read_after(world, 0.4, 0.1).solids[1].force.y, -5.12e-4 * g, 0.05 * 5.12e-4 * g);
  EXPECT_NEAR(mean_of(world, height), 9 * mm, 0.15 * mm);
}

TEST_P(Solids, APadPressedToTheFloorPushesNothingThroughIt) {
  const std::vector<Shape> pads = {Box{at(4, 3, 4), at(10, 9, 10)}, Sphere{at(7, 9, 7), 6 * mm},
                                   sphere_mesh(at(7, 7, 7), 4, 8)};
  for (const Shape& pad : pads) {
    WorldDefinition definition = pool(1, 14, 3, GetParam());
    definition.solids[0].shape = box(14, 60, 14);
    definition.solids.push_back({.name = "pad", .shape = pad, .motion = {{0.15, at(0, -3.3, 0)}}});
    World world(definition);
    world.advance(0.25);
    EXPECT_LE(greatest_of(world, [](const Particle& particle) { return -height(particle); }), 0);
    EXPECT_LT(greatest_of(world, speed), 0.5) << pad.index();
    EXPECT_LT(world.statistics().steps, 600U);
  }
}

TEST_P(Solids, LiquidFilledAcrossASheetDoesNotStickInIt) {
  WorldDefinition definition = pool(1, 12, 9, GetParam());
  definition.solids.push_back(
      {.name = "sheet", .shape = sheet_mesh(at(3, 4.5, 3), at(6, 0, 0), at(0, 0, 6))});
  World world(definition);
  world.advance(0.2);
  EXPECT_LE(world.statistics().mean_compression, 1e-3);
}

TEST_P(Solids, AFastSolidFarAwayDoesNotShortenTheStep) {
  WorldDefinition definition = pool(1, 8, 4, GetParam());
  World alone(definition);
  definition.solids.push_back(
      {.name = "tool", .shape = Sphere{at(200, 0, 0), 2 * mm}, .motion = {{0.1, at(1000, 0, 0)}}});
  World accompanied(definition);
  alone.advance(0.1);
  accompanied.advance(0.1);
  EXPECT_EQ(accompanied.statistics().steps, alone.statistics().steps);
}

TEST_P(Solids, LiquidFilledAroundOverlappingSolidsStartsAtRest) {
  WorldDefinition definition = empty_world(1, GetParam());
  definition.gravity = {};
  definition.solids = {{.name = "ball", .shape = Sphere{at(9, 9, 9), 5 * mm}},
                       {.name = "rod", .shape = Cylinder{at(2, 3, 4), at(15, 14, 12), 2 * mm}},
                       {.name = "lump", .shape = sphere_mesh(at(12, 6, 9), 4, 6)}};
  definition.fluids = {{.material = "liquid", .shape = box(18, 18, 18)}};
  World world(definition);
  world.advance(0.02);
  EXPECT_LT(greatest_of(world, speed), 0.02);
}

}  // namespace
}  // namespace cruor::testing
