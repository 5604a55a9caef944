// A few random scenes, and faults planted for their judges to find.

#include <gmock/gmock.h>

#include "validate/hard/kit.hpp"
#include "validate/random/crossings.hpp"
#include "validate/random/energy_books.hpp"
#include "validate/random/invariants.hpp"

namespace cruor::validate {
namespace {

using ::testing::HasSubstr;

TEST(RandomScenes, KeepTheInvariants) {
  // The last four have each found a fault.
  for (const std::uint64_t seed : {2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 1, 9, 19, 82}) {
    const Verdict verdict = judge_seed(seed, {.threads = 1});
    EXPECT_EQ(verdict.violation, "") << "seed " << seed;
    EXPECT_GT(verdict.steps, 50U) << "seed " << seed;
  }
}

TEST(RandomScenes, AParticleIsCaughtInAWallButNotOnItsWayRoundOne) {
  WorldDefinition world = tank_of("water", 20 * mm, 0);
  world.spacing = mm;
  world.solids.push_back({.name = "sheet", .shape = sheet(at(0, 10, 0), at(5, 0, 0), at(0, 0, 5))});
  const auto move = [&](Vec3d from, Vec3d to) {
    const std::vector<Pose<double>> poses(2);
    Crossings crossings(world);
    EXPECT_EQ(crossings.follow({{.position = from}}, poses), "");
    return crossings.follow({{.position = to}}, poses);
  };
  EXPECT_THAT(move(at(0, 10.5, 1), at(0, 9.5, 1)), HasSubstr("went through sheet"));
  EXPECT_THAT(move(at(0, 0.5, 0), at(0, -0.01, 0)), HasSubstr("went into tank"));
  EXPECT_EQ(move(at(4.8, 10.5, 0), at(4.8, 9.5, 0)), "");
}

TEST(RandomScenes, EnergyFromNowhereIsCaught) {
  RandomScene scene{tank_of("water", 60 * mm, 40 * mm), 1, 0.006, 0, 0.15};
  scene.world.spacing = 10 * mm;
  World world(scene.world);
  EnergyBooks books(scene, world);
  const auto audit = [&](float kick) {
    Particles water = world.particles();
    water[0].velocity.x += kick;
    books.follow(water, {{}});
    const double share = books.audit();
    world.advance(0.02);
    return share;
  };
  audit(0);
  EXPECT_LT(audit(0), 1);
  EXPECT_GT(audit(5), 1);
}

}  // namespace
}  // namespace cruor::validate
