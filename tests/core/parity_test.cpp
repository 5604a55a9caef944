// Every back end against the plain one: each pass's output, then whole scenes.

#include <gtest/gtest.h>

#include "core/backends.hpp"
#include "core/one_step.hpp"
#include "measure/dam_break.hpp"
#include "measure/pass_times.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_EVERY_BACKEND(Parity);

const Execution plain{.backend = BackendKind::plain};
constexpr std::array methods{PressureMethod::pcisph, PressureMethod::dfsph};

/// Differences are judged against the largest value, since a small one may be a difference itself.
void expect_close(const char* what, const std::vector<float>& found,
                  const std::vector<float>& expected, float share) {
  ASSERT_EQ(found.size(), expected.size()) << what;
  float scale = 0, error = 0;
  for (std::size_t k = 0; k < found.size(); ++k) {
    ASSERT_TRUE(std::isfinite(found[k])) << what;
    scale = max(scale, std::abs(expected[k]));
    error = max(error, std::abs(found[k] - expected[k]));
  }
  EXPECT_GT(scale, 0) << what;
  EXPECT_LE(error, share * scale) << what;
}

std::vector<float> vectors(const std::vector<Record>& records) {
  std::vector<float> values;
  for (const Record& record : records)
    values.insert(values.end(), {record.vector.x, record.vector.y, record.vector.z});
  return values;
}

std::vector<float> scalars(const std::vector<Record>& records) {
  std::vector<float> values(records.size());
  std::ranges::transform(records, values.begin(), &Record::scalar);
  return values;
}

TEST_P(Parity, EachPassGivesTheSameOutput) {
  for (const PressureMethod method : methods) {
    WorldDefinition definition = busy_world(method);
    World stirred(definition, plain);
    stirred.advance(0.03);
    std::vector<Vec3d> points;
    for (const Particle& particle : stirred.particles()) {
      if (length(particle.position - at(10, particle.position.y / mm, 4)) > 1.3 * mm)
        points.push_back(particle.position);
    }
    definition.sources[0].flow_rate = 1e-5;
    // So that a rounding error cannot decide the number of iterations.
    definition.solver.density_tolerance = 0.05;
    const OneStep found(definition, points, GetParam()), expected(definition, points, plain);
    const auto both = [&](auto member) {
      return std::pair(found.read(member(found.state())), expected.read(member(expected.state())));
    };
    const auto same = [&](const char* what, auto member) {
      const auto [ours, theirs] = both(member);
      EXPECT_EQ(ours, theirs) << what;
    };
    const auto close = [&](const char* what, auto part, float share, auto member) {
      const auto [ours, theirs] = both(member);
      expect_close(what, part(ours), part(theirs), share);
    };
    same("keys and sort", [](const State& state) { return state.sorted.key; });
    same("reorder", [](const State& state) { return state.sorted.id; });
    EXPECT_EQ(found.lists(), expected.lists());
    same("walls: count", [](const State& state) { return state.contacts.count; });
    close("walls: share", scalars, 1e-4F, [](const State& state) { return state.contacts.share; });
    close("walls: gradient", vectors, 1e-4F,
          [](const State& state) { return state.contacts.share; });
    close("walls: motion", std::identity(), 1e-4F,
          [](const State& state) { return state.contacts.rate; });
    close("density", scalars, 1e-5F, [](const State& state) { return state.solve.free; });
    close("viscosity and gravity", vectors, 1e-4F,
          [](const State& state) { return state.solve.free; });
    same("tension: lists", [](const State& state) { return state.wide_lists.count; });
    close("tension: normals", vectors, 2e-3F,
          [](const State& state) { return state.surface.normal; });
    close("tension: force", vectors, 2e-3F, [](const State& state) { return state.force; });
    close("shear thinning", scalars, 2e-3F,
          [](const State& state) { return state.sorted.velocity; });
    close("diagonal", std::identity(), 1e-3F,
          [](const State& state) { return state.solve.stiffness; });
    close("density error", scalars, 2e-3F, [](const State& state) { return state.solve.pressed; });
    close("pressure force", vectors, 2e-3F, [](const State& state) { return state.solve.pushed; });

    const HostParticles ours = found.simulation.particles(),
                        theirs = expected.simulation.particles();
    EXPECT_GT(ours.id.size(), points.size()) << "sources";
    EXPECT_EQ(ours.id, theirs.id);
    EXPECT_EQ(ours.material, theirs.material);
    expect_close("move: position", vectors(ours.position), vectors(theirs.position), 1e-4F);
    expect_close("move: velocity", vectors(ours.velocity), vectors(theirs.velocity), 2e-3F);
    const auto booked = [](const OneStep& step) {
      std::vector<float> values;
      for (const std::uint64_t total : step.simulation.totals())
        values.push_back(static_cast<float>(static_cast<std::int64_t>(total)));
      const PressureProbe probe =
          download(step.simulation.backend(), step.state().probes.items, 1)[0];
      return std::pair(values, std::vector{static_cast<float>(probe.impulse)});
    };
    expect_close("reactions", booked(found).first, booked(expected).first, 2e-3F);
    expect_close("probes", booked(found).second, booked(expected).second, 2e-3F);
  }
}

// Rounding differences grow in a splash, so scenes are compared by their sums.
TEST_P(Parity, ScenesGiveTheSameMeasures) {
  for (const PressureMethod method : methods) {
    WorldDefinition breaking = dam_break(1500), channel = pool(1, 9, 6, method);
    breaking.solver.pressure = method;
    channel.solids[0] = {.name = "floor", .shape = Plane{{}, {0, 1, 0}}};
    channel.domain = {at(0, -1, 0), at(9, 20, 9), {true, false, true}};
    channel.fluids[0].velocity = {0.2, 0, -0.1};
    for (const auto& [definition, duration] : {std::pair(breaking, 0.5),
                                               {busy_world(method), 0.12},
                                               {channel, 0.1},
                                               {thick_world(method), 0.03},
                                               {sealed_world(method), 0.05}}) {
      World found(definition, GetParam()), expected(definition, plain);
      found.advance(duration);
      expected.advance(duration);
      EXPECT_NEAR(mean_of(found, height), mean_of(expected, height), 0.1 * definition.spacing);
      EXPECT_NEAR(mean_of(found, speed) / mean_of(expected, speed), 1, 0.1);
      const Vec3d force = expected.take_readings().solids[0].force;
      EXPECT_LT(length(found.take_readings().solids[0].force - force), 0.03 * length(force));
      EXPECT_EQ(found.ledger().back().emitted, expected.ledger().back().emitted);
      for (const LedgerRow& row : found.ledger()) EXPECT_TRUE(balances(row));
      EXPECT_LE(found.statistics().mean_compression, 1e-3);
    }
  }
}

// The plain back end shuffles differently each time, so this finds a pass that reads what it
// writes. With a profile, a GPU runs its kernels one by one and not as a graph.
TEST_P(Parity, TwoRunsGiveTheSameBits) {
  for (const PressureMethod method : methods) {
    for (const auto& definition :
         {busy_world(method), thick_world(method), sealed_world(method), operated_world(method)}) {
      PassTimes times;
      Execution profiled = GetParam();
      profiled.profile = &times;
      World first(definition, GetParam()), second(definition, profiled);
      first.advance(0.02);
      second.advance(0.02);
      EXPECT_EQ(first.state_hash(), second.state_hash());
      EXPECT_EQ(first.take_readings().solids.back().torque.x,
                second.take_readings().solids.back().torque.x);
      EXPECT_GT(times.seconds("pressure force"), 0);
    }
  }
}

TEST_P(Parity, InstrumentsHaveTheSameEffects) {
  const WorldDefinition definition = operated_world(PressureMethod::pcisph);
  World found(definition, GetParam()), expected(definition, plain);
  for (World* world : {&found, &expected}) world->advance(0.06);
  const auto expect_same = [&](auto value, double share) {
    EXPECT_NEAR(mean_of(found, value) / mean_of(expected, value), 1, share);
  };
  expect_same(height, 0.05);
  expect_same([](const Particle& each) { return each.clot; }, 0.1);
  // A back end that queues steps learns later that the electrode touches the floor.
  expect_same([](const Particle& each) { return each.temperature - 310.15; }, 0.15);
  EXPECT_NEAR(found.take_readings().tool_volumes[0] / expected.take_readings().tool_volumes[0], 1,
              0.15);
  for (const LedgerRow& row : found.ledger()) EXPECT_TRUE(balances(row));
}

TEST_P(Parity, AWorldGrowsFromNothingAndEmptiesAgain) {
  WorldDefinition definition = empty_world(1);
  definition.domain = {at(-20, -40, -20), at(20, 5, 20)};
  definition.sources = {{.name = "tap",
                         .material = "liquid",
                         .position = Vec3d{},
                         .diameter = 12 * mm,
                         .flow_rate = 6e-5,
                         .start = 0.01,
                         .stop = 0.06}};
  World world(definition, GetParam());
  world.advance(0.06);
  EXPECT_GT(world.statistics().particles, 2500U);
  world.advance(0.2);
  EXPECT_EQ(world.ledger()[0].escaped, 3000U);
  EXPECT_EQ(world.statistics().particles, 0U);
}

TEST(PlainBackendDeathTest, TheHostCannotReadItsMemory) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto backend = make_backend(plain);
  Arena memory(*backend);
  const int* array = memory.copy(std::vector{7});
  EXPECT_EQ(download(*backend, array, 1), std::vector{7});
  EXPECT_THROW(download(*backend, array, 2), std::logic_error);
  EXPECT_DEATH(std::printf("%d", *array), "");
}

}  // namespace
}  // namespace cruor::testing
