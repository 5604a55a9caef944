#include <algorithm>

#include "host/worlds.hpp"

namespace cruor::test {
namespace {

float top_speed(const World& world) {
  float top = 0;
  for (const Particle& particle : world.particles()) top = std::max(top, length(particle.velocity));
  return top;
}

constexpr const char* pool = R"({
  "spacing": "1 mm",
  "solids": [{"name": "dish", "hollow": true, "shape": {"box": {"min": "0 0 0 mm", "max": "10 40 10 mm"}}}],
  "fluids": [{"material": "water", "shape": {"box": {"min": "0 0 0 mm", "max": "10 5 10 mm"}}}],
  "probes": [{"name": "level", "kind": "level", "position": "5 0 5 mm"}]
})";

TEST(Change, BuildsUpTheSameWorldAsAFileEvenFarAway) {
  const std::string lists = R"(
    "solids": [{"name": "floor", "shape": {"box": {"min": "199.98 0.99 -0.02 m", "max": "200.02 1 0.02 m"}}}],
    "fluids": [{"material": "blood", "shape": {"sphere": {"center": "200 1.003 0 m", "radius": "3 mm"}}}],
    "sources": [{"name": "cut", "vessel": "vein", "on": "floor", "position": "200.008 1 0 m"}]})";
  HostedWorld whole = world_of(R"({"spacing": "1 mm",)" + lists),
              built = world_of(R"({"spacing": "1 mm"})");
  built.add({"{" + lists});
  whole.run_to(0.1);
  built.run_to(0.1);
  EXPECT_EQ(built.world().state_hash(), whole.world().state_hash());
  EXPECT_EQ(built.world().ledger()[0].initial, whole.world().ledger()[0].initial);
}

TEST(Change, LeavesTheRestOfTheWorldAsItWas) {
  for (const char* scene : {operation, incision, injection}) {
    HostedWorld plain = world_of(scene), changed = world_of(scene);
    for (int frame = 0; frame < 10; ++frame) {
      changed.add(
          {R"({"solids": [{"name": "far", "shape": {"sphere": {"center": "0 80 0 mm", "radius": "3 mm"}}}],
                       "probes": [{"name": "gauge", "kind": "volume", "shape": {"sphere": {"center": "0 90 0 mm", "radius": "3 mm"}}}]})"});
      changed.advance_frame();
      plain.advance_frame();
      changed.remove("far");
      changed.remove("gauge");
    }
    expect_balance(changed.world());
    const LedgerRow was = plain.world().ledger()[0], now = changed.world().ledger()[0];
    EXPECT_GT(was.emitted, 5);
    EXPECT_NEAR(now.emitted, was.emitted, 2 + 0.05 * was.emitted);
    EXPECT_NEAR(now.suctioned, was.suctioned, 2 + 0.05 * was.suctioned);
    EXPECT_NEAR(changed.world().burns().size(), plain.world().burns().size(), 10);
    EXPECT_NEAR(changed.world().operation().healthy_removed,
                plain.world().operation().healthy_removed, 2e-9);
  }
}

TEST(Change, KeepsTheLedgerOfWhatIsRemoved) {
  HostedWorld hosted = world_of(operation);
  hosted.run_to(0.2);
  const LedgerRow before = hosted.world().ledger()[0];
  EXPECT_THAT([&] { hosted.remove("dish"); }, refusal(R"(carries "vein")"));
  EXPECT_THAT([&] { hosted.remove("vien"); }, refusal("vein"));
  hosted.remove("vein");
  hosted.remove("sucker");
  hosted.run_to(0.3);
  EXPECT_EQ(hosted.world().ledger()[0].emitted, before.emitted);
  EXPECT_EQ(hosted.world().ledger()[0].suctioned, before.suctioned);
  hosted.remove("dish");
  hosted.run_to(0.7);
  EXPECT_GT(hosted.world().ledger()[0].escaped, 0);
  expect_balance(hosted.world());
}

TEST(Change, PoursOnlyWhereThereIsNoLiquid) {
  HostedWorld hosted = world_of(pool);
  World& world = hosted.world();
  hosted.run_to(0.2);
  const Box tall{{0, 0, 0}, {0.01, 0.02, 0.01}};
  EXPECT_EQ(world.pour({"water", tall, {}, 0.3e-6}), 300);
  hosted.run_to(0.22);
  EXPECT_LT(top_speed(world), 0.3);
  hosted.run_to(0.6);
  EXPECT_NEAR(world.take_readings().probes[0], 0.008, 0.0004);
  EXPECT_EQ(world.ledger()[0].emitted, 300);

  const std::uint64_t hash = world.state_hash();
  EXPECT_THAT(
      [&] {
        world.pour({"blood", Box{{0.002, 0.002, 0.002}, {0.008, 0.005, 0.008}}});
      },
      refusal("not one particle fits"));
  EXPECT_EQ(world.state_hash(), hash);
  EXPECT_EQ(world.definition().materials.size(), 1);
}

TEST(Change, PutsASolidInAPoolWithNoBurst) {
  HostedWorld hosted = world_of(pool);
  hosted.run_to(0.3);
  hosted.add(
      {R"({"tools": [{"name": "rod", "kind": "probe", "diameter": "5 mm", "position": "5 1 5 mm"}]})"});
  for (const Particle& particle : hosted.world().particles())
    EXPECT_GT(hosted.world().nearest_point(1, particle.position).distance, 0);
  for (int step = 0; step < 10; ++step) {
    hosted.advance(0.002);
    EXPECT_LT(top_speed(hosted.world()), 0.5);
  }
  EXPECT_EQ(hosted.world().ledger()[0].present, 500);
}

TEST(Change, AddsAndRemovesParticlesWithFreshIds) {
  HostedWorld hosted = world_of(pool);
  World& world = hosted.world();
  EXPECT_EQ(world.remove_liquid(Box{{0, 0, 0}, {0.01, 0.002, 0.01}}), 200);
  EXPECT_EQ(world.remove_liquid({}), 300);
  hosted.advance(0.01);
  const std::vector<Vec3d> drops{{0.005, 0.02, 0.005}, {0.005, 0.03, 0.005}};
  world.add_particles("blood", drops, std::vector<Vec3d>{{0, 0, 0}, {0, 0.5, 0}});
  hosted.advance(0.01);
  const std::vector<Particle> particles = world.particles();
  ASSERT_EQ(particles.size(), 2);
  EXPECT_EQ(particles[1].id, 501);
  EXPECT_NEAR(particles[1].velocity.y, 0.5 - 0.0981, 1e-3);
  EXPECT_EQ(world.surfaces().front().materials.size(), 2);
  expect_balance(world);
  EXPECT_THAT(
      [&] {
        world.add_particles("blood", std::vector<Vec3d>{{NAN, 0, 0}});
      },
      refusal("positions[0]"));
  EXPECT_THAT([&] { world.add_particles("blod", drops); }, refusal("blood"));
}

TEST(Change, SetsRatesThatLastThroughOtherChanges) {
  HostedWorld hosted = world_of(operation, {"sources.vein.pulse=null", "tools.cautery=null"});
  World& world = hosted.world();
  world.set_rate("vein", Rate::flow_rate, 1e-6);
  world.set_rate("sucker", Rate::flow_rate, 0.8e-6);
  world.set_activation("sucker", 0.5);
  hosted.remove("floor");
  hosted.run_to(0.3);
  EXPECT_EQ(world.ledger()[0].emitted, 300);
  EXPECT_NEAR(world.ledger()[0].suctioned, 120, 6);
  EXPECT_THAT([&] { world.set_rate("vein", Rate::power, 1); }, refusal(R"(has no "power")"));
  EXPECT_THAT([&] { world.set_rate("vein", Rate::flow_rate, 50); }, refusal("would leave"));
  EXPECT_THAT([&] { world.set_rate("sucker", Rate::flow_rate, NAN); }, refusal("flow_rate"));
}

TEST(Change, TurnsGravityButNoTool) {
  HostedWorld hosted =
      world_of(pool, {R"(tools=[{"name": "rod", "kind": "probe", "position": "5 30 5 mm"}])"});
  hosted.world().set_gravity({0, 0, 9.81});
  hosted.set({"solids.dish.slip=true"});
  EXPECT_EQ(hosted.world().definition().tools[0].direction.value_or(Vec3d{}).y, -1);
  hosted.run_to(0.5);
  hosted.world().take_readings();
  hosted.run_to(1);
  EXPECT_NEAR(hosted.world().take_readings().solids[0].force.z, 9.81 * 0.5e-3, 0.3e-3);
}

TEST(Change, KeepsPosesAndHapticChannelsAsIndicesShift) {
  HostedWorld hosted = world_of(
      pool,
      {R"(tools=[{"name": "rod", "kind": "probe", "diameter": "5 mm", "position": "5 6 5 mm"}])",
       R"(materials.water={"density": 1000, "viscosity": 0.5})"});
  World& world = hosted.world();
  const auto haptics = world.haptics(1);
  world.move_solid(1, {{}, {0, -0.004, 0}}, 0.2);
  hosted.run_to(0.1);
  hosted.add(
      {R"({"solids": [{"name": "far", "shape": {"sphere": {"center": "0 80 0 mm", "radius": "3 mm"}}}]})"});
  hosted.run_to(0.19);
  EXPECT_NEAR(world.solid_pose(2).translation.y, -0.0038, 1e-9);
  EXPECT_GT(haptics->query(world.solid_pose(2), {0, -0.02, 0}).force.y, 1e-4);
  hosted.remove("rod");
  EXPECT_EQ(haptics->query({}, {0, -0.02, 0}).force.y, 0);
}

TEST(Change, AddsTissueAndToolsLate) {
  HostedWorld late = world_of(R"({"spacing": "0.8 mm"})");
  late.run_to(1);
  late.edit([](Scene& scene) {
    const WorldDefinition other = as_given(parse_scene({incision})).world;
    scene.world.tissues = other.tissues;
    scene.world.tools = {other.tools[0]};
    scene.world.tools[0].motion.clear();
  });
  late.world().move_solid(1, {{}, {0, -0.004, 0}}, 0.1);
  late.run_to(1.1);
  late.world().move_solid(1, {{}, {0.009, -0.004, 0}}, 0.2);
  late.run_to(1.4);
  const Operation cut = late.world().operation();
  EXPECT_GT(cut.tissues[0].cut_area, 2e-5);
  EXPECT_GT(cut.blood_lost, 0);

  late.set({"tissues.slab.youngs_modulus=40kPa"});
  EXPECT_EQ(late.world().operation().tissues[0].cut_area, cut.tissues[0].cut_area);
  late.set({"tissues.slab.element_size=2mm"});
  late.run_to(1.5);
  EXPECT_EQ(late.world().operation().tissues[0].cut_area, 0);
  EXPECT_EQ(late.world().operation().blood_lost, cut.blood_lost);
}

TEST(Change, ThatIsRefusedChangesNothing) {
  HostedWorld hosted = world_of(operation), untouched = world_of(operation);
  hosted.run_to(0.1);
  EXPECT_THAT(
      [&] {
        hosted.add({R"({"tools": [{"name": "vein", "kind": "probe", "position": [0, 0, 0]}]})"});
      },
      refusal("already the name"));
  EXPECT_THAT([&] { hosted.add({R"({"gravity": [0, 0, 0]})"}); }, refusal("gravity"));
  EXPECT_THAT(
      [&] {
        hosted.add({R"({"fluids": [{"material": "water", "volume": "90 mL",
      "shape": {"box": {"min": "-8 0 -5 mm", "max": "8 60 5 mm"}}}]})"});
      },
      refusal("is free"));
  EXPECT_THAT([&] { hosted.edit([](Scene& scene) { scene.world.tools[1].power = NAN; }); },
              refusal("power"));
  hosted.run_to(0.2);
  untouched.run_to(0.2);
  EXPECT_EQ(hosted.world().state_hash(), untouched.world().state_hash());
}

}  // namespace
}  // namespace cruor::test
