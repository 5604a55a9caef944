// Threads change nothing, and worlds share nothing.

#include <thread>

#include "core/solvers.hpp"
#include "world/input_error.hpp"

namespace cruor::testing {
namespace {

CRUOR_SUITE_FOR_BOTH_SOLVERS(Threads);

/// A host's job system, which starts a real thread for each part, last part first.
class HostJobs final : public JobSystem {
 public:
  int threads() const override { return 5; }
  void parallel_for(int parts, Job job, const void* context) override {
    ++calls;
    std::vector<std::jthread> workers;
    for (int part = parts - 1; part >= 0; --part) workers.emplace_back(job, context, part);
  }

  int calls = 0;
};

auto outcome(PressureMethod method, const Execution& execution) {
  World world(busy_world(method), execution);
  world.advance(0.1);
  World thick(thick_world(method), execution), sealed(sealed_world(method), execution);
  thick.advance(0.005);
  sealed.advance(0.02);
  const Readings readings = world.take_readings();
  return std::tuple(thick.state_hash(), sealed.state_hash(), world.state_hash(),
                    readings.solids[1].force.y, readings.probes[0],
                    world.statistics().mean_compression);
}

TEST_P(Threads, AnyNumberGivesTheSameBits) {
  const auto alone = outcome(GetParam(), {.threads = 1});
  EXPECT_EQ(outcome(GetParam(), {.threads = 2}), alone);
  EXPECT_EQ(outcome(GetParam(), {.threads = 5}), alone);
  HostJobs jobs;
  EXPECT_EQ(outcome(GetParam(), {.jobs = &jobs}), alone);
  EXPECT_GT(jobs.calls, 100);
}

TEST_P(Threads, AWorldKeepsItsBitsWhileAnotherRuns) {
  const auto alone = outcome(GetParam(), {});
  const std::jthread other([] { World(pool(0.7, 9, 9)).advance(0.1); });
  EXPECT_EQ(outcome(GetParam(), {}), alone);
}

TEST(Stepping, StopsWhenAskedAndGoesOnToTheSameBits) {
  World whole(busy_world(PressureMethod::pcisph)), broken(busy_world(PressureMethod::pcisph));
  whole.advance(0.0625);
  int steps = 0;
  EXPECT_FALSE(broken.advance(0.0625, [&] { return ++steps < 30; }));
  EXPECT_LT(broken.time(), 0.0625);
  for (const double interval : {0.0, -1.0, std::nan("")})
    EXPECT_THROW(broken.advance(interval), InputError);
  EXPECT_TRUE(broken.advance(0.0625 - broken.time()));
  EXPECT_EQ(broken.state_hash(), whole.state_hash());
}

}  // namespace
}  // namespace cruor::testing
