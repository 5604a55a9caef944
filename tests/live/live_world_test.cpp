#include "live/live_world.hpp"

#include "live/dish.hpp"
#include "live/replay.hpp"

namespace cruor {
namespace {

class LiveWorldTest : public FileTest {
 protected:
  void start(const std::filesystem::path& record) {
    LiveOptions options;
    options.scene_file = dish_file;
    options.edits = edits_;
    options.record = record;
    options.starts_paused = true;
    live_.emplace(scene_, World(scene_.world), options);
  }

  template <class Condition>
  LiveStatus wait_until(Condition holds) const {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (LiveStatus status = live_->status(); holds(status)) return status;
    }
  }

  LiveStatus rest() const { return wait_until(std::mem_fn(&LiveStatus::is_paused)); }

  std::string replayed(const std::string& name) const {
    Replay replay(folder_ / name, dish_file, {});
    World world(replay.scene().world);
    replay.advance_to(world, replay.scene().duration);
    return replay.verdict(world);
  }

  std::vector<std::string> edits_ = {"spacing=2mm"};
  Scene scene_ = read_scene(dish_file, edits_);
  Intent intent_{scene_.world};
  std::optional<LiveWorld> live_;
};

TEST_F(LiveWorldTest, StepsOneTickAtATimeAndShowsEach) {
  start({});
  live_->step();
  live_->step();
  EXPECT_NEAR(rest().vitals.time, 2.0 / 60, 1e-12);
  live_->request_snapshot({});
  const auto bare = wait_until([](const LiveStatus& now) { return now.snapshot; }).snapshot;
  EXPECT_NEAR(bare->time, 2.0 / 60, 1e-12);
  EXPECT_EQ(bare->particles.size(), rest().vitals.particles);
  EXPECT_TRUE(bare->surfaces.empty());

  live_->request_snapshot(SurfaceOptions{});
  const auto meshed =
      wait_until([&](const LiveStatus& now) { return now.snapshot != bare; }).snapshot;
  EXPECT_EQ(meshed->time, bare->time);
  EXPECT_FALSE(meshed->surfaces.at(0).triangles.empty());
}

TEST_F(LiveWorldTest, AResetKeepsTheEarlierTakeAndBothReplay) {
  start(folder_ / "take.jsonl");
  intent_.held = sucker;
  intent_.is_pressing = true;
  live_->set_paused(false);
  wait_until([&](const LiveStatus& now) {
    intent_.pointer = ray_over(0.01 * now.vitals.time, 0);
    live_->steer(intent_);
    live_->request_snapshot(SurfaceOptions{});
    return now.vitals.suctioned > 0;
  });
  live_->set_paused(true);
  live_->reset();
  wait_until([](const LiveStatus& now) { return now.vitals.time == 0; });
  live_->step();
  rest();
  live_->finish();

  EXPECT_EQ(read_recording(folder_ / "take.jsonl").heading.ticks, 1);
  EXPECT_GT(read_recording(folder_ / "take-001.jsonl").heading.ticks, 1);
  EXPECT_THAT(replayed("take.jsonl"), testing::HasSubstr("the same bits"));
  EXPECT_THAT(replayed("take-001.jsonl"), testing::HasSubstr("the same bits"));
}

TEST_F(LiveWorldTest, RefusesARecordingThatItWouldReplaceOrCannotWrite) {
  EXPECT_THAT([&] { start(save("mine.jsonl", "mine")); }, refuses("mine.jsonl", "already there"));
  EXPECT_EQ(std::filesystem::file_size(folder_ / "mine.jsonl"), 4);
  EXPECT_THAT([&] { start(folder_ / "no/take.jsonl"); },
              refuses("take.jsonl", "cannot be written"));
}

TEST_F(LiveWorldTest, TellsWhenTheRecordingCannotBeSavedAndTriesAgain) {
  start(folder_ / "take.jsonl");
  std::filesystem::remove_all(folder_);
  live_->step();
  EXPECT_THAT(rest().trouble, testing::HasSubstr("cannot write"));
  std::filesystem::create_directory(folder_);
  live_->finish();
  EXPECT_EQ(read_recording(folder_ / "take.jsonl").heading.ticks, 1);
}

}  // namespace
}  // namespace cruor
