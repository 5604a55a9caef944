#include <gtest/gtest.h>

#include <map>

#include "surgery/theatres.hpp"

namespace cruor::testing {
namespace {

double clot(const Particle& particle) { return particle.clot; }

TEST(Clotting, AHeatedPatchOfFilmStaysOnASlopeWhileTheRestDrains) {
  WorldDefinition definition = bed(0.7);
  definition.solids[0].contact_angle = pi / 6;
  definition.solids[0].motion = {{1.2}, {1.5, {}, {{0, 0, 1}, pi / 4}}};
  definition.domain = {at(-15, -20, -20), at(20, 30, 20)};
  definition.fluids = {{"blood", Box{at(-9, 0, -9), at(9, 1.4, 9)}}};
  definition.tools = {cautery(at(0, 0.7, 0))};
  definition.tools[0].stop = 1;
  definition.tools[0].motion = {{1}, {1.2, at(0, 20, 0)}};
  World world(definition);
  world.advance(1.2);
  EXPECT_LE(greatest_of(world, [](const Particle& each) { return each.temperature; }), 373.16);
  std::map<std::uint32_t, Vec3d> patch;
  for (const Particle& particle : world.particles()) {
    if (particle.clot > 0.9F) patch[particle.id] = particle.position;
  }
  ASSERT_GT(patch.size(), 30U);

  world.advance(5.3);
  double moved = 0;
  std::size_t stayed = 0;
  for (const Particle& particle : world.particles()) {
    if (!patch.contains(particle.id)) continue;
    moved =
        max(moved, length(world.solid_pose(0).to_local(particle.position) - patch[particle.id]));
    ++stayed;
  }
  RecordProperty("moved_mm", std::to_string(moved / mm));
  RecordProperty("patch", std::to_string(patch.size()) + " " +
                              std::to_string(world.ledger()[1].present) + " " +
                              std::to_string(world.ledger()[1].initial));
  EXPECT_EQ(stayed, patch.size());
  EXPECT_LT(moved, 1 * mm);
  EXPECT_GT(world.ledger()[1].escaped, 0.6 * world.ledger()[1].initial);
}

TEST(Clotting, HeatIsThePowerThatWentIn) {
  WorldDefinition definition = pool(1, 26, 26);
  definition.tools = {cautery(at(13, 13, 13), 0.3)};
  definition.tools[0].diameter = 1.5 * mm;
  World world(definition);
  world.advance(0.3);
  const double warmth =
      mean_of(world, [](const Particle& each) { return each.temperature - 310.15; });
  EXPECT_NEAR(3.8e6 * warmth * 1e-9 * static_cast<double>(world.statistics().particles), 0.09,
              0.015);
}

TEST(Clotting, StillBloodSetsOnTimeAndThenResistsSuction) {
  std::array<double, 2> taken{};
  for (const int clots : {0, 1}) {
    WorldDefinition definition = pool(1, 12, 6);
    definition.fluids[0].material = "blood";
    definition.clotting_time_scale = clots * 360;
    definition.tools = {sucker(at(6, 3, 6), 1 * ml)};
    definition.tools[0].start = 1.7;
    World world(definition);
    world.advance(0.65);
    EXPECT_EQ(greatest_of(world, clot), 0);
    world.advance(0.45);
    EXPECT_NEAR(mean_of(world, clot), clots * 0.5, 0.1);
    world.advance(0.6);
    EXPECT_NEAR(mean_of(world, clot), clots, 0.02);
    EXPECT_TRUE(clots == 0 || greatest_of(world, speed) < 1e-3) << "a set clot is still";
    world.advance(0.5);
    taken[clots] = world.take_readings().tool_volumes[0];
    EXPECT_LT(world.statistics().mean_compression, 1e-3);
  }
  EXPECT_LT(taken[1], 0.3 * taken[0]);
}

TEST(Clotting, AnInstrumentPloughsThroughAClot) {
  WorldDefinition definition = pool(1, 16, 5);
  definition.fluids[0].material = "blood";
  definition.clotting_time_scale = 3600;
  definition.tools = {
      {.name = "probe", .position = at(4, 1.5, 8), .motion = {{0.3}, {0.7, at(8, 0, 0)}}}};
  World world(definition);
  const double force = read_after(world, 0.35, 0.3).solids[1].force.x;
  world.advance(0.3);
  EXPECT_LT(force, -1e-3);
  EXPECT_LT(greatest_of(world, height), 10 * mm);
  EXPECT_LT(world.statistics().mean_compression, 1e-3);
}

TEST(Clotting, PlugsASlowWoundButNotAFastOne) {
  for (const auto& [resistance, plugs] : {std::pair(10.0, true), {1.0, false}}) {
    WorldDefinition definition = bed();
    definition.sources = {wound(2, 25, resistance)};
    definition.clotting_time_scale = 360;
    World world(definition);
    const double before = flow_over(world, 0.6);
    world.advance(1.2);
    EXPECT_NEAR(flow_over(world, 0.6) / before, plugs ? 0 : 1, 0.05);
  }
}

}  // namespace
}  // namespace cruor::testing
