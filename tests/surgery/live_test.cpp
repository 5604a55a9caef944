// Changing a world while it runs.

#include <gtest/gtest.h>

#include "surgery/theatres.hpp"
#include "world/input_error.hpp"

namespace cruor::testing {
namespace {

WorldDefinition operation() {
  WorldDefinition world = pool(1, 14, 6);
  world.fluids[0].material = "blood";
  world.tools = {sucker(at(7, 11, 7), 1 * ml)};
  world.tools[0].activation = {{0, 0}};
  return world;
}

TEST(Live, AToolGoesWhereItIsSentAndWorksWhenTold) {
  World world(operation());
  const Rotation<double> tilt = rotation_by({0, 0, 0.3});
  const Pose<double> pose{tilt, at(6, 3, 7) - tilt(at(7, 11, 7))};
  world.move_solid(1, pose, 0.2);
  world.advance(0.1);
  EXPECT_LT(length(world.solid_pose(1).to_world(at(7, 11, 7)) - at(6.5, 7, 7)), 1e-9);
  world.advance(0.2);
  EXPECT_LT(length(world.solid_pose(1).to_world(at(7, 50, 7)) - pose.to_world(at(7, 50, 7))), 1e-9);
  for (const Particle& particle : world.particles()) {
    const Vec3d local = (pose.to_local(particle.position) - at(7, 11, 7)) / mm;
    ASSERT_TRUE(local.y < 0 || std::hypot(local.x, local.z) > 1.5);
  }
  EXPECT_EQ(world.ledger()[1].suctioned, 0U);
  world.set_activation("sucker", 0.5);
  world.advance(0.3);
  EXPECT_NEAR(static_cast<double>(world.ledger()[1].suctioned), 150, 7);
}

TEST(Live, ANewMaterialTakesEffectAndLosesNoParticle) {
  WorldDefinition definition = bed();
  definition.fluids = {{"liquid", Box{at(-4, 0, -4), at(4, 8, 4)}}};
  World runny(definition), thickened(definition);
  for (World* world : {&runny, &thickened}) world->advance(0.005);
  thickened.set_material(0, {.density = 1200, .viscosity = 20, .surface_tension = 0.05});
  for (World* world : {&runny, &thickened}) world->advance(0.1);
  EXPECT_GT(greatest_of(thickened, height), 2 * greatest_of(runny, height));
  EXPECT_EQ(thickened.ledger()[0].present, 512U);
  EXPECT_EQ(thickened.definition().materials[0].density, 1200);
}

TEST(Live, BadValuesAreRefusedAndChangeNothing) {
  World world(operation()), untouched(operation());
  const double nan = std::nan("");
  EXPECT_THROW(world.move_solid(2, {}, 1), InputError);
  EXPECT_THROW(world.move_solid(1, {}, 0), InputError);
  EXPECT_THROW(world.move_solid(1, {{}, {nan, 0, 0}}, 1), InputError);
  EXPECT_THROW(world.move_solid(1, {{{1, 1, 0}, 0}, {}}, 1), InputError);
  EXPECT_THROW(world.move_solid(1, {{}, {1, 0, 0}}, 1e-3), InputError);
  EXPECT_THROW(world.set_activation("suckr", 1), InputError);
  EXPECT_THROW(world.set_activation("sucker", nan), InputError);
  EXPECT_THROW(world.set_material(1, {.density = 1}), InputError);
  EXPECT_THROW(world.haptics(1, {.gain = -1}), InputError);
  for (World* each : {&world, &untouched}) each->advance(0.02);
  EXPECT_EQ(world.state_hash(), untouched.state_hash());
}

TEST(Live, ACompletedDefinitionMakesTheSameWorld) {
  WorldDefinition definition = operation();
  definition.tools.push_back({.name = "irrigator",
                              .kind = ToolKind::irrigation,
                              .position = at(3, 9, 3),
                              .flow_rate = 1 * ml});
  World world(definition), again(world.definition());
  EXPECT_EQ(again.definition().solids.size(), 3U);
  EXPECT_EQ(again.definition().sources.size(), 1U);
  for (World* each : {&world, &again}) each->advance(0.02);
  EXPECT_EQ(world.state_hash(), again.state_hash());
}

}  // namespace
}  // namespace cruor::testing
