// Bad input, threads and callbacks: what a host may get wrong, and what it may replace.

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "dish.hpp"

namespace cruor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Two equal worlds, of which one is misused. They must still be equal, then and later.
class HostInput : public testing::Test {
 public:
  static World stirred() {
    World made = World::parse(dish);
    made.add(Sheet(-1 * mm).def());
    made.move(made.find(CRUOR_KIND_TOOL, "sucker"), {{0, 4 * mm, 0}, unturned}, 4 * frame);
    made.step(frame);
    return made;
  }

  void TearDown() override {
    EXPECT_STREQ(misused.scene(), spared.scene());
    EXPECT_EQ(misused.hash(), spared.hash());
    for (World* each : {&misused, &spared}) each->step(2 * frame);
    EXPECT_EQ(misused.hash(), spared.hash());
  }

  static void refused(cruor_status status, const char* cause, cruor_status as = CRUOR_BAD_INPUT) {
    EXPECT_EQ(status, as) << cause;
    EXPECT_THAT(cruor_last_error(), HasSubstr(cause));
  }

  World misused = stirred(), spared = stirred();
  cruor_world* world = misused.get();
  cruor_handle sucker = misused.find(CRUOR_KIND_TOOL, "sucker");
  cruor_handle wound = misused.find(CRUOR_KIND_SOURCE, "wound");
  cruor_handle sheet = misused.find(CRUOR_KIND_SOLID, "sheet");
  cruor_handle blood = misused.find(CRUOR_KIND_MATERIAL, "blood");
};

TEST_F(HostInput, PosesAndNumbersThatAreNotFinite) {
  for (const double bad : {double{NAN}, double{INFINITY}}) {
    const cruor_pose misplaced{{0, bad, 0}, unturned}, misturned{{}, {bad, 0, 0, 1}};
    refused(cruor_solid_move(world, sucker, &misplaced, frame), "pose.position");
    refused(cruor_solid_move(world, sucker, &misturned, frame), "pose.rotation");
    refused(cruor_solid_teleport(world, sucker, &misplaced), "pose.position");
    refused(cruor_world_set_gravity(world, {0, bad, 0}), "finite");
    refused(cruor_entry_set_activation(world, wound, bad), "finite");
    refused(cruor_entry_set_flow_rate(world, sucker, bad), "finite");
    refused(cruor_solid_deform(world, sheet, Sheet(bad).vertices.data(), 4, frame), "finite");
    const std::array<cruor_vec3, 2> points{{{0, 20 * mm, 0}, {bad, 0, 0}}};
    refused(cruor_world_add_particles(world, "water", points.data(), nullptr, 2, nullptr), "[1]");
    cruor_solid_def def = ball("ball", {0, 30 * mm, 0});
    def.pivot = points[1];
    refused(cruor_world_add_solid(world, &def, nullptr), "pivot");
  }
  const cruor_pose zeroed{};
  refused(cruor_solid_teleport(world, sucker, &zeroed), "unit quaternion");
}

TEST_F(HostInput, StepsThatAreNotPositive) {
  for (const double seconds : {0.0, -frame, double{NAN}, double{INFINITY}}) {
    const cruor_pose pose{{}, unturned};
    refused(cruor_world_step(world, seconds), "seconds");
    refused(cruor_world_begin_step(world, seconds, CRUOR_UNSET), "seconds");
    refused(cruor_solid_move(world, sucker, &pose, seconds), "seconds");
  }
  refused(cruor_world_step_within(world, frame, -1, nullptr), "budget");
  refused(cruor_world_run_to(world, NAN), "time");
  refused(cruor_world_run_to(world, -1), "time");
  refused(cruor_world_fetch_step(world, nullptr), "no step has begun");
}

TEST_F(HostInput, DegenerateTrianglesAndIndicesOutOfRange) {
  const auto refused_as = [&](const Sheet& bad, const char* cause) {
    const cruor_mesh mesh = bad.mesh();
    cruor_solid_def def = bad.def();
    def.name = "another";
    refused(cruor_solid_remesh(world, sheet, &mesh, nullptr), cause);
    refused(cruor_world_add_solid(world, &def, nullptr), cause);
  };
  Sheet flat, beyond;
  flat.vertices[2] = flat.vertices[0];
  beyond.indices[5] = 4;
  refused_as(flat, "area");
  refused_as(beyond, "uses vertex 4");
  refused(cruor_solid_deform(world, sheet, flat.vertices.data(), 4, frame), "no area");
  refused(cruor_solid_deform(world, sheet, beyond.vertices.data(), 3, frame), "there are 3");
  refused(cruor_solid_deform(world, sheet, beyond.vertices.data(), SIZE_MAX, frame), "limit");
  refused(cruor_solid_deform(world, sucker, beyond.vertices.data(), 4, frame), "deformable");
}

TEST_F(HostInput, HandlesThatAreStaleForeignOrOfAnotherKind) {
  cruor_handle gone = 0;
  for (World* each : {&spared, &misused}) {
    gone = each->add(ball("ball", {0, 30 * mm, 5 * mm}));
    each->remove(gone);
    each->add(ball("ball", {0, 30 * mm, 5 * mm}));
  }
  const cruor_pose pose{{}, unturned};
  refused(cruor_solid_teleport(world, gone, &pose), "stale", CRUOR_BAD_HANDLE);
  refused(cruor_entry_remove(world, gone), "stale", CRUOR_BAD_HANDLE);
  refused(cruor_entry_remove(world, 0), "null", CRUOR_BAD_HANDLE);
  refused(cruor_entry_remove(world, UINT64_MAX), "not one of this world's", CRUOR_BAD_HANDLE);
  refused(cruor_entry_remove(world, spared.find(CRUOR_KIND_TOOL, "sucker")),
          "not one of this world's", CRUOR_BAD_HANDLE);
  refused(cruor_solid_teleport(world, wound, &pose), "is a source", CRUOR_BAD_HANDLE);
  refused(cruor_entry_set_activation(world, sheet, 0), "a source or a tool", CRUOR_BAD_HANDLE);
}

TEST_F(HostInput, DefinitionsThatCannotBeUsed) {
  const auto refused_as = [&](const char* cause,
                              const std::function<void(cruor_tool_def&)>& spoil) {
    cruor_tool_def def = cruor_tool_def_default();
    def.name = "rod";
    def.position = {0, 20 * mm, 0};
    spoil(def);
    cruor_handle handle = 1;
    refused(cruor_world_add_tool(world, &def, &handle), cause);
    EXPECT_EQ(handle, 0U);
  };
  refused_as("_default", [](auto& def) { def = {}; });
  refused_as("lacks", [](auto& def) { def.reserved[0] = 1; });
  refused_as("constants", [](auto& def) { def.kind = 6; });
  refused_as("constants", [](auto& def) { def.shape.kind = -1; });
  refused_as("name", [](auto& def) { def.name = nullptr; });
  refused_as("UTF-8", [](auto& def) {
    def.name =
        "gr\xF6\xDF"
        "er";
  });
  refused_as("already the name", [](auto& def) { def.name = "wound"; });
  refused_as("direction", [](auto& def) { def.direction.y = -1; });
  refused_as("only for cautery", [](auto& def) { def.power = 30; });

  cruor_handle found = 0;
  refused(cruor_world_find(world, CRUOR_KIND_TOOL, "suker", &found), "\"sucker\"");
  refused(cruor_world_find(world, 9, "sucker", &found), "constants");
  refused(cruor_world_add_json(world, "{\"tools\": [", nullptr), ":1:");
  const std::array edits{"gravity=[0,0,0]", "sources.wound.flow_rate=3mm"};
  refused(cruor_world_set(world, edits.data(), 2), "flow_rate");
  refused(cruor_entry_set_power(world, sucker, 30), "power");
  refused(cruor_entry_remove(world, misused.find(CRUOR_KIND_SOLID, "dish")), "wound");
  refused(cruor_entry_remove(world, blood), "ledger");
  cruor_material_def values = misused.material(blood);
  refused(cruor_world_add_material(world, &values, nullptr), "there already");
  values.density = 1.06;
  refused(cruor_material_set(world, blood, &values), "density");
}

TEST_F(HostInput, NullPointers) {
  cruor_world* made = world;
  std::size_t count = 0;
  const cruor_surface* surfaces = nullptr;
  const std::array<const char*, 1> no_edit{};
  const std::vector<std::function<cruor_status()>> calls{
      [&] { return cruor_world_create(nullptr, nullptr, &made); },
      [&] { return cruor_world_load(nullptr, nullptr, 0, nullptr, &made); },
      [&] { return cruor_world_parse(dish, nullptr, nullptr, 0, nullptr, nullptr); },
      [&] { return cruor_world_resume(nullptr, nullptr, 0, nullptr, &made); },
      [&] { return cruor_world_step(nullptr, frame); },
      [&] { return cruor_world_set(world, nullptr, 1); },
      [&] { return cruor_world_set(world, no_edit.data(), 1); },
      [&] { return cruor_world_add_solid(world, nullptr, nullptr); },
      [&] { return cruor_world_add_json(world, nullptr, nullptr); },
      [&] { return cruor_world_add_particles(world, "blood", nullptr, nullptr, 1, nullptr); },
      [&] { return cruor_world_find(world, CRUOR_KIND_TOOL, nullptr, nullptr); },
      [&] { return cruor_solid_move(world, sucker, nullptr, frame); },
      [&] { return cruor_solid_remesh(world, sheet, nullptr, nullptr); },
      [&] { return cruor_world_take_readings(world, nullptr); },
      [&] { return cruor_world_read_particles(world, nullptr); },
      [&] { return cruor_world_read_surfaces(world, nullptr, &surfaces, nullptr); },
      [&] { return cruor_world_render(world, nullptr, &count); },
      [&] { return cruor_haptics_open(world, sucker, nullptr, nullptr); },
      [&] { return cruor_haptics_query(nullptr, nullptr, {}, {}, nullptr); },
      [&] { return cruor_world_restore(world, nullptr, nullptr, 0); },
      [&] { return cruor_snapshot_take(world, nullptr); },
      [&] { return cruor_snapshot_save(nullptr, "file"); },
      [&] { return cruor_snapshot_decode(nullptr, 1, nullptr); }};
  for (const auto& call : calls) refused(call(), "null pointer");
  EXPECT_EQ(made, nullptr);
  EXPECT_EQ(cruor_world_destroy(nullptr), CRUOR_OK);
}

TEST(Haptics, ADeviceThatSendsNonsenseFeelsNothing) {
  World world = World::parse(dish);
  const Haptics haptics = world.haptics(world.find(CRUOR_KIND_TOOL, "sucker"));
  world.step(frame);
  const cruor_pose tip{{3 * mm, 5 * mm, 0}, unturned};
  cruor_wrench wrench{{1, 1, 1}};
  EXPECT_EQ(cruor_haptics_query(haptics.get(), &tip, {NAN, 0, 0}, {}, &wrench), CRUOR_BAD_INPUT);
  EXPECT_EQ(wrench.force.x, 0);
}

uint64_t hash_after(int frames, const cruor_execution* execution = nullptr) {
  World world = World::parse(dish, {}, execution);
  for (int k = 0; k < frames; ++k) world.step(frame);
  return world.hash();
}

TEST(Isolation, AWorldKeepsItsBitsWhileAnotherThreadDisturbsAnother) {
  const uint64_t alone = hash_after(20);
  World calm = World::parse(dish), disturbed = World::parse(dish);
  for (int k = 0; k < 20; ++k) {
    const std::jthread other([&] {
      const cruor_handle stone = disturbed.add(ball("stone", {-2 * mm, 4 * mm, 4 * mm}));
      disturbed.set_gravity({k % 2 * 10.0 - 5, -9, 0});
      disturbed.step(frame);
      disturbed.remove(stone);
      EXPECT_EQ(cruor_entry_remove(disturbed.get(), stone), CRUOR_BAD_HANDLE);
      World::parse(dish).step(0.001);
    });
    calm.step(frame);
  }
  EXPECT_EQ(calm.hash(), alone);
  EXPECT_NE(disturbed.hash(), alone);
  EXPECT_THAT(cruor_last_error(), testing::Not(HasSubstr("stale")));
}

TEST(Stepping, ABegunStepGivesTheSameBitsAndKeepsTheWorldToItself) {
  World world = World::parse(dish);
  const View<cruor_particle> before = world.particles();
  const double height = before[0].position.y;
  for (int k = 0; k < 3; ++k) {
    world.begin_step(frame);
    EXPECT_EQ(cruor_world_set_gravity(world.get(), {}), CRUOR_BUSY);
    EXPECT_EQ(cruor_world_begin_step(world.get(), frame, CRUOR_UNSET), CRUOR_BUSY);
    EXPECT_STREQ(world.name(world.find(CRUOR_KIND_TOOL, "sucker")), "sucker");
    EXPECT_EQ(before[0].position.y, height);
    EXPECT_TRUE(world.fetch_step().complete);
  }
  EXPECT_EQ(world.hash(), hash_after(3));
  world.begin_step(1e6);  // Destroying the world must cancel this.
}

TEST(Stepping, ABudgetStopsItEarlyAndItSaysHowFarItGot) {
  World world = World::parse(dish);
  const cruor_progress first = world.step(1, 0);
  EXPECT_FALSE(first.complete);
  EXPECT_GT(first.simulated, 0);
  EXPECT_EQ(world.statistics().steps, 1U);

  const cruor_progress second = world.step(frame, 1e6);
  EXPECT_TRUE(second.complete);
  EXPECT_DOUBLE_EQ(second.time, first.simulated + frame);
  EXPECT_DOUBLE_EQ(second.simulated, frame);
  EXPECT_GT(second.wall_seconds, 0);
}

/// A host whose callbacks are whatever a test makes them.
struct Host {
  Host() {
    execution.user = this;
    execution.log = [](void* user, cruor_severity severity, const char* message) {
      static_cast<Host*>(user)->log(severity, message);
    };
  }
  void run_jobs_with(std::function<void(int, cruor_job, void*)> function) {
    parallel_for = std::move(function);
    execution.threads = 3;
    execution.parallel_for = [](void* user, int32_t parts, cruor_job job, void* context) {
      static_cast<Host*>(user)->parallel_for(parts, job, context);
    };
  }

  cruor_execution execution = cruor_execution_default();
  std::function<void(cruor_severity, const char*)> log = [](cruor_severity, const char*) {};
  std::function<void(int, cruor_job, void*)> parallel_for;
  std::function<void()> begun;
};

TEST(Stepping, TheHostMayRunABegunStepWhenAndWhereItLikes) {
  Host host;
  host.execution.start = [](void* user, cruor_job job, void* context) {
    static_cast<Host*>(user)->begun = [=] { job(context, 0); };
  };
  World world = World::parse(dish, {}, &host.execution);
  world.begin_step(1e6);
  EXPECT_FALSE(world.poll_step());
  world.cancel_step();
  host.begun();
  EXPECT_TRUE(world.poll_step());
  EXPECT_FALSE(world.fetch_step().complete);

  world.begin_step(frame);
  const std::jthread worker(host.begun);
  EXPECT_TRUE(world.fetch_step().complete);
  EXPECT_EQ(world.hash(), hash_after(1));
}

TEST(Callbacks, TheHostsJobSystemGivesTheSameBits) {
  Host host;
  int calls = 0;
  host.run_jobs_with([&](int parts, cruor_job job, void* context) {
    ++calls;
    std::vector<std::jthread> workers;
    while (parts-- > 0) workers.emplace_back(job, context, parts);
  });
  World ours = World::parse(dish, {"spacing=0.8mm"});
  World theirs = World::parse(dish, {"spacing=0.8mm"}, &host.execution);
  calls = 0;
  for (World* each : {&ours, &theirs}) each->step(0.002);
  EXPECT_GT(calls, 0);
  EXPECT_EQ(theirs.info().threads, 3);
  EXPECT_EQ(theirs.hash(), ours.hash());
}

TEST(Callbacks, AJobSystemThatDropsWorkFailsTheStep) {
  Host host;
  int dropped = 0;
  host.run_jobs_with([&](int parts, cruor_job job, void* context) {
    for (int part = dropped; part < parts; ++part) job(context, part);
  });
  World world = World::parse(dish, {"spacing=0.8mm"}, &host.execution);
  dropped = 1;
  world.begin_step(frame);
  cruor_progress progress{.complete = true};
  EXPECT_EQ(cruor_world_fetch_step(world.get(), &progress), CRUOR_FAILED);
  EXPECT_THAT(cruor_last_error(), HasSubstr("parts done"));
  EXPECT_FALSE(progress.complete);
}

TEST(Callbacks, TheLoggerHearsEachErrorAndCannotReenter) {
  Host host;
  cruor_world* world = nullptr;
  std::vector<std::string> heard;
  host.log = [&](cruor_severity severity, const char* message) {
    EXPECT_EQ(severity, CRUOR_LOG_ERROR);
    heard.emplace_back(message);
    EXPECT_EQ(cruor_world_destroy(world), world != nullptr ? CRUOR_BUSY : CRUOR_OK);
  };
  EXPECT_THROW(World::load("no such.json", {}, &host.execution), Error);
  const World owner = World::parse(dish, {}, &host.execution);
  world = owner.get();
  EXPECT_EQ(cruor_world_step(world, -1), CRUOR_BAD_INPUT);
  EXPECT_THAT(heard, ElementsAre(HasSubstr("no such.json"), std::string(cruor_last_error())));
}

}  // namespace
}  // namespace cruor
