#include <fstream>
#include <random>

#include "host/worlds.hpp"
#include "world/saved_state.hpp"

namespace cruor::test {
namespace {

HostedWorld through_bytes(const HostedWorld& world, Execution execution = {}) {
  if (execution.backend == BackendKind::cpu) execution.threads = 2;
  return {decode_snapshot(encode_snapshot(world.snapshot()), "bytes"), std::vector<std::string>(),
          execution};
}

/// Every array that is saved is compared, which covers far more than the particles' hash.
void expect_same(const HostedWorld& a, const HostedWorld& b) {
  EXPECT_EQ(a.world().state_hash(), b.world().state_hash());
  const StateArrays first = a.world().save().arrays, second = b.world().save().arrays;
  EXPECT_EQ(first.size(), second.size());
  for (const auto& [path, bytes] : first) {
    if (path.starts_with("room")) continue;
    EXPECT_TRUE(second.contains(path) && second.at(path) == bytes) << path;
  }
}

/// One world runs straight on, and its twin is saved and loaded at every frame.
HostedWorld expect_restarts(const std::function<HostedWorld()>& make, int frames,
                            const std::function<void(HostedWorld&, int)>& act = {},
                            const Execution& execution = {}) {
  HostedWorld straight = make(), restarted = make();
  for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
    SCOPED_TRACE(frame);
    for (HostedWorld* world : {&straight, &restarted}) {
      if (act) act(*world, frame);
      if (world == &restarted) restarted = through_bytes(restarted, execution);
      world->advance_frame();
      if (frame % 3 == 0) world->world().take_readings();
    }
    expect_same(straight, restarted);
  }
  expect_balance(restarted.world());
  return restarted;
}

TEST(Snapshot, GoesOnWithASourceSuctionAndCauteryLive) {
  for (const char* solver : {"solver.pressure=pcisph", "solver.pressure=dfsph"}) {
    const HostedWorld world = expect_restarts([&] { return world_of(operation, {solver}); }, 15);
    EXPECT_GT(world.world().ledger()[0].suctioned, 50);
    EXPECT_FALSE(world.world().burns().empty());
  }
}

TEST(Snapshot, GoesOnWithClosedBuffers) {
  const Execution plain{.backend = BackendKind::plain};
  expect_restarts([&] { return world_of(operation, {}, plain); }, 2, {}, plain);
}

TEST(Snapshot, GoesOnWithJetsMixturesAndShapeConstraints) {
  const char* jet = R"(sources.vein={"name": "vein", "vessel": "artery", "on": "dish",
      "position": "-8 20 0 mm", "diameter": "0.5 mm"})";
  const char* rinse = R"(tools.cautery={"name": "rinse", "kind": "irrigation",
      "position": "0 8 0 mm", "length": "20 mm", "flow_rate": "0.5 mL/s"})";
  expect_restarts([&] { return world_of(operation, {jet, rinse}); }, 6);
  const char* gel = R"(materials.blood={"preset": "blood", "shape_constraint": 0.8})";
  expect_restarts([&] { return world_of(operation, {gel}); }, 3);
}

TEST(Snapshot, GoesOnWithTissueThatIsCutAspiratedAndBleeding) {
  const HostedWorld world = expect_restarts([] { return world_of(incision); }, 16);
  const Operation now = world.world().operation();
  EXPECT_GT(now.blood_lost, 2e-8);
  EXPECT_GT(now.healthy_removed, 0);
}

TEST(Snapshot, GoesOnWithAnEyeThatTurnsAndIsFilled) {
  HostedWorld world = expect_restarts([] { return world_of(injection); }, 10);
  const std::optional<EyeReadings> eye = world.world().take_readings().eye;
  EXPECT_GT(eye ? eye->vent_volumes[0] : 0, 0);
}

TEST(Snapshot, HoldsAllThatAHostHasDone) {
  const auto act = [](HostedWorld& hosted, int frame) {
    World& world = hosted.world();
    if (frame == 0) {
      hosted.add(
          {R"({"solids": [{"name": "flap", "deformable": true, "shape": {"mesh": {"file": "own"}}}],
          "sources": [{"name": "ooze", "material": "saline", "on": "flap", "position": "0 9 0 mm",
                       "flow_rate": "0.3 mL/s"}]})",
           "part",
           {},
           {{"own", sheet_at(0.009)}}});
    }
    if (frame == 1) world.deform_solid(1, sheet_at(0.012).surface->vertices, 0.1);
    if (frame == 2) world.move_solid(3, {{}, {0.001, 0.002, 0}}, 0.08);
    if (frame == 3) world.set_gravity({1, -9, 0});
    if (frame == 3) world.set_rate("vein", Rate::flow_rate, 5e-7);
    if (frame == 4) world.set_activation("sucker", 0.5);
    if (frame == 4) world.set_material(0, {"", 1100, 0.01, 0.04});
    if (frame == 5) world.pour({"water", Box{{-0.003, 0.02, -0.002}, {0.001, 0.023, 0.002}}});
    if (frame == 6) hosted.remove("ooze");
    if (frame == 7) world.remesh_solid(1, *sheet_at(0.012).surface);
    if (frame == 7) world.teleport_solid(2, {{}, {0, 0.03, 0}});
  };
  expect_restarts([] { return world_of(operation); }, 9, act);
}

TEST(Snapshot, HoldsStainsAndDrawsTheSamePicture) {
  HostedWorld world = world_of(operation, {"solids.dish.appearance.kind=liver"});
  world.stains();
  world.run_to(0.1);
  const Snapshot early = world.snapshot();
  HostedWorld loaded = through_bytes(world);
  world.run_to(0.2);
  loaded.run_to(0.2);
  EXPECT_GT(world.stains().lasting.size(), 100);
  EXPECT_EQ(world.stains().lasting.size(), loaded.stains().lasting.size());
  const Picture picture = world.render().front();
  world.restore(early);
  EXPECT_NE(world.render().front().rgb, picture.rgb);
  world.run_to(0.2);
  EXPECT_THAT(world.render().front().rgb,
              testing::Pointwise(testing::Truly([](const auto& pair) {
                                   return std::abs(std::get<0>(pair) - std::get<1>(pair)) <= 2;
                                 }),
                                 picture.rgb));
}

TEST(Pictures, FollowChangesToCamerasAndSolids) {
  const std::vector<std::string> edits{"cameras.above.position=20 30 0 mm", "tools.sucker=null"};
  HostedWorld changed = world_of(operation, {"fluids=null"});
  const Picture before = changed.render().front();
  changed.set(edits);
  const Picture after = changed.render().front();
  EXPECT_NE(after.mask, before.mask);
  EXPECT_EQ(after.rgb,
            world_of(operation, {"fluids=null", edits[0], edits[1]}).render().front().rgb);
}

TEST(Snapshot, NeedsNoMeshFile) {
  const std::filesystem::path file = std::filesystem::path(testing::TempDir()) / "cruor_roof.obj";
  std::ofstream(file) << "v -9 9 -9\nv 9 9 -9\nv 0 9 9\nf 1 2 3\n";
  HostedWorld world = world_of(operation);
  world.add(
      {R"({"solids": [{"name": "roof", "shape": {"mesh": {"file": "cruor_roof.obj", "unit": "mm"}}}]})",
       "part", file.parent_path()});
  std::filesystem::remove(file);
  HostedWorld loaded = through_bytes(world);
  loaded.set({"solids.roof.slip=true"});
  EXPECT_NEAR(loaded.world().nearest_point(1, {0, 0.02, 0}).distance, 0.011, 1e-6);
}

/// A file of each format stays here. They were saved at 0.2 s from the scenes of worlds.hpp.
TEST(Snapshot, OpensEveryReleasedFormatWhole) {
  for (const char* name : {"operation_1.snap", "incision_1.snap", "injection_1.snap"}) {
    SCOPED_TRACE(name);
    const Snapshot stored =
        read_snapshot(std::filesystem::path(CRUOR_SOURCE_DIR) / "tests/host" / name);
    HostedWorld world(stored, std::vector<std::string>());
    const StateArrays kept = world.world().save().arrays;
    for (const auto& [path, bytes] : stored.state->arrays) {
      if (path.starts_with("room") || path.starts_with("run")) continue;
      EXPECT_TRUE(kept.contains(path) && kept.at(path) == bytes) << path;
    }
    const std::uint64_t emitted = world.world().ledger()[0].emitted;
    world.run_to(0.3);
    EXPECT_GT(world.world().ledger()[0].emitted, emitted);
    expect_balance(world.world());
  }
}

TEST(Snapshot, TakesOverrides) {
  HostedWorld world = world_of(operation);
  world.run_to(0.1);
  const Snapshot snapshot = world.snapshot();
  const HostedWorld thick(snapshot, {"materials.blood.viscosity=1 Pa s"});
  EXPECT_EQ(thick.world().state_hash(), world.world().state_hash());
  EXPECT_FALSE(thick.world().definition().materials[0].shear_thinning);
  EXPECT_THAT([&] { world.restore(snapshot, {"spacing=0.5mm"}); },
              refusal("spacing: cannot change"));
  EXPECT_THAT([&] { world.restore(snapshot, {"fluids=null"}); }, refusal("fluids: the liquid at"));

  HostedWorld longer(snapshot, {"duration=5s", "cameras=null"});
  longer.run_to(0.2);
  world.run_to(0.2);
  expect_same(longer, world);
}

TEST(Snapshot, RefusesAFileThatIsCutShortOrDamaged) {
  const std::string bytes = encode_snapshot(world_of(operation).snapshot());
  const auto decoding = [](const std::string& own) {
    return [own] { decode_snapshot(own, "a.snap"); };
  };
  for (const std::size_t length :
       {std::size_t{3}, std::size_t{20}, bytes.size() / 2, bytes.size() - 1})
    EXPECT_THAT(decoding(bytes.substr(0, length)), refusal("a.snap: is cut short"));
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::string damaged = bytes;
    damaged[random() % bytes.size()] ^= static_cast<char>(1U << random() % 8);
    EXPECT_THAT(decoding(damaged), refusal("a.snap: is "));
  }
  EXPECT_THAT(decoding(bytes.substr(0, 8) + '\2' + bytes.substr(9)), refusal("format 2"));
  EXPECT_THAT(decoding(operation), refusal("not a Cruor snapshot"));
}

/// Makes a world from a snapshot whose arrays have been changed, as a sound checksum cannot show.
auto restoring(const Snapshot& snapshot, const std::function<void(StateArrays&)>& change) {
  auto state = std::make_shared<SavedState>(*snapshot.state);
  change(state->arrays);
  return [changed = Snapshot{snapshot.scene, state}] {
    return HostedWorld(changed, std::vector<std::string>(), {.threads = 1});
  };
}

template <class Number>
auto starting(const char* path, Number first) {
  return [=](StateArrays& arrays) {
    arrays.at(path).replace(0, sizeof first, reinterpret_cast<const char*>(&first), sizeof first);
  };
}

TEST(Snapshot, RefusesStateThatNoWorldCouldHave) {
  HostedWorld world = world_of(incision);
  world.run_to(0.15);
  const Snapshot cut = world.snapshot(), eye = world_of(injection).snapshot();
  EXPECT_THAT(restoring(cut, starting("tissues\tslab\tvoxels\tcounts", INT32_MIN)),
              refusal("unsound, in tissues.slab.voxels.counts"));
  EXPECT_THAT(restoring(cut, starting("solids\tslab\tform\tmesh\ttracks", 3e38F)),
              refusal("mesh.tracks"));
  EXPECT_THAT(
      restoring(cut, [](StateArrays& arrays) { Archive::writing(arrays)["tissues"].forget(); }),
      refusal("tissues.slab.surface"));
  EXPECT_THAT(restoring(eye, starting("particles\tvelocity", 1e20F)), refusal("velocity"));
  EXPECT_THAT(restoring(eye, starting("particles\tposition", 1e20F)), refusal("position"));
  EXPECT_THAT(restoring(eye, starting("eye\tvents\tflute\tflowed", 1e300)), refusal("flowed"));
  EXPECT_THAT(restoring(eye, starting("eye\ttime", 5.0)), refusal("eye.time"));
}

TEST(Snapshot, RefusesASceneWhoseNameWouldCutMessagesShort) {
  const HostedWorld world(parse_scene({R"({"spacing": 0.001})", std::string("\0a", 2)}));
  EXPECT_THAT([&] { through_bytes(world); }, refusal("unsound, in scene.name"));
}

}  // namespace
}  // namespace cruor::test
