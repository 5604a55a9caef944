#include "live/replay.hpp"

#include "live/dish.hpp"
#include "scene/refusal.hpp"

namespace cruor {
namespace {

using testing::HasSubstr;

class ReplayTest : public FileTest {
 protected:
  /// 13 ticks, so that it ends between two frames.
  ReplayTest() {
    Dish dish({"spacing=2mm"});
    dish.intent.held = sucker;
    dish.intent.pointer = ray_over(0.001, 0);
    dish.tick(5);
    dish.intent.is_pressing = true;
    dish.intent.tunings[0] = {1100, 3, 0.04};
    dish.tick(8);
    text_ = dish.take.recording();
    hash_ = dish.take.world().state_hash();
  }

  Replay open(const std::string& text, const std::vector<std::string>& edits = {}) const {
    return {save("take.jsonl", text), dish_file, edits};
  }

  std::string refusal_of(const std::string& text,
                         const std::vector<std::string>& edits = {}) const {
    return refusal([&] { open(text, edits); });
  }

  std::string text_;
  std::uint64_t hash_ = 0;
};

TEST_F(ReplayTest, GivesTheSameBitsAtAnyFrameRateAndThreadCount) {
  for (const int frame_rate : {60, 30, 12}) {
    Replay replay = open(text_, {"frame_rate=" + std::to_string(frame_rate)});
    const double duration = replay.scene().duration;
    World world(replay.scene().world, {.threads = frame_rate / 12});
    for (int frame = 1; world.time() < duration - 1e-9; ++frame) {
      const double time = min(1.0 * frame / frame_rate, duration);
      ASSERT_TRUE(replay.advance_to(world, time));
      EXPECT_NEAR(world.time(), time, 1e-15);
      world.surfaces();
      world.take_readings();
    }
    EXPECT_EQ(world.state_hash(), hash_);
    EXPECT_THAT(replay.verdict(world), HasSubstr("the same bits"));
  }
}

TEST_F(ReplayTest, MayEndEarlyOrLateAndWithinATick) {
  for (const auto& [duration, verdict] :
       {std::pair(0.105, "no recorded state"), {0.305, "same bits"}}) {
    Replay replay = open(text_, {"duration=" + std::to_string(duration)});
    World world(replay.scene().world);
    replay.advance_to(world, replay.scene().duration);
    EXPECT_NEAR(world.time(), duration, 1e-12);
    EXPECT_THAT(replay.verdict(world), HasSubstr(verdict));
  }
}

TEST_F(ReplayTest, NoticesOtherBits) {
  const std::string edited = replaced(text_, R"("density": 1100)", R"("density": 1101)");
  Replay replay = open(edited);
  World world(replay.scene().world);
  replay.advance_to(world, replay.scene().duration);
  EXPECT_THROW(replay.verdict(world), std::runtime_error);

  Replay foreign = open(replaced(edited, backend_of(world), "cuda"));
  world = World(foreign.scene().world);
  foreign.advance_to(world, foreign.scene().duration);
  EXPECT_THAT(foreign.verdict(world), HasSubstr("was recorded on cuda"));
}

TEST_F(ReplayTest, AcceptsOnlyTheSamePhysics) {
  EXPECT_EQ(
      refusal_of(text_, {"cameras=[]", "solids.dish.appearance=liver", "surface.cube_size=1"}),
      "accepted");
  EXPECT_THAT(refusal_of(text_, {"tools.electrode.power=41"}), HasSubstr("another scene"));
  EXPECT_THAT(refusal_of(text_, {"spacing=1.5mm"}), HasSubstr("another scene"));
  EXPECT_THAT(refusal_of(text_, {"frame_rate=25"}), HasSubstr("60 divided by a whole number"));
  EXPECT_THAT(refusal_of(text_, {"frame_rate=240"}), HasSubstr("60 divided by a whole number"));
  EXPECT_THAT(refusal_of(replaced(text_, "spacing=2mm", "solids.liver.slip=true")),
              HasSubstr("take.jsonl: was recorded in dish.json with an edit that fails"));
}

TEST_F(ReplayTest, NamesTheLineAndCauseOfAFault) {
  const auto with = [&](const char* from, const char* to) {
    return refusal_of(replaced(text_, from, to));
  };
  EXPECT_THAT(with("\"sucker\"", "\"suker\""),
              testing::ContainsRegex("take.jsonl:2: tool: .*suker.*sucker"));
  EXPECT_THAT(with("\"blood\"", "\"wine\""), HasSubstr("material: "));
  EXPECT_THAT(with("\"tip\"", "\"top\""), HasSubstr("take.jsonl:2: top: "));
  EXPECT_THAT(with("\"activation\": 0", "\"activation\": 2"), HasSubstr(":2: activation: "));
  EXPECT_THAT(with("\"density\": 1100", "\"density\": -1"), HasSubstr("density: "));
  EXPECT_THAT(with("\"tick\": 0", "\"tick\": 3"), HasSubstr(":3: tick: is before"));
  EXPECT_THAT(with("\"ticks\": 13", "\"ticks\": 2"), HasSubstr(":4: tick: must be under 2"));
  EXPECT_THAT(with("\"tick_rate\": 60", "\"tick_rate\": 0"), HasSubstr(":1: tick_rate: "));
  EXPECT_THAT(with("\"cruor_recording\": 1", "\"cruor_recording\": 2"), HasSubstr("version 1"));
  EXPECT_THAT(refusal_of("{\n\"spacing\": 1}"), HasSubstr("is not a recording"));
  EXPECT_THAT(refusal_of(text_.substr(0, text_.size() - 9)), HasSubstr("malformed JSON"));
  EXPECT_THAT(refusal_of(text_.substr(0, text_.rfind("\n{"))), HasSubstr("cut short"));
}

using Fingerprint = FileTest;

TEST_F(Fingerprint, GoesByAMeshsPointsAndNotItsFile) {
  const auto with_mesh = [&](const char* name, const std::string& corner) {
    const std::string mesh = save(name, "v 0 0 0\nv 0.02 0 0\nv " + corner + "\nf 1 2 3\n");
    return fingerprint_of(
        read_scene(dish_file, {R"(solids.dish.shape={"mesh": {}})", "solids.dish.hollow=false",
                               "fluids=[]", "solids.dish.shape.mesh.file=" + mesh}));
  };
  const std::string first = with_mesh("a.obj", "0 0 0.02");
  EXPECT_EQ(with_mesh("moved/b.obj", "0 0 0.02"), first);
  EXPECT_NE(with_mesh("a.obj", "0.001 0 0.02"), first);
}

}  // namespace
}  // namespace cruor
