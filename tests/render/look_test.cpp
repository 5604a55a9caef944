#include <gmock/gmock.h>

#include "io/scene/scene.hpp"
#include "scene/refusal.hpp"

namespace cruor {
namespace {

constexpr const char* every_key = CRUOR_SOURCE_DIR "/tests/scene/every_key.json";

TEST(Look, IsReadFromAScene) {
  const Scene scene = read_scene(every_key);
  EXPECT_EQ(scene.look.cameras[0].resolution, (std::array{640, 480}));
  EXPECT_EQ(scene.look.cameras[0].on, "cup");
  EXPECT_NEAR(scene.look.cameras[1].color_max.value_or(0), 400, 0.1);
  EXPECT_EQ(scene.look.lights[0].color.y, 240 / 255.0);
  EXPECT_EQ(scene.world.solids[0].appearance.wetness, 0.3);
  EXPECT_EQ(scene.world.solids[1].appearance.kind, SolidKind::liver);
}

TEST(Look, KindsFollowNamesAndPresets) {
  const auto kind_of = [](const char* example, const std::string& name) {
    return read_scene(std::string(CRUOR_SOURCE_DIR "/examples/") + example,
                      {"solids.0.name=" + name})
        .world.solids[0]
        .appearance.kind;
  };
  EXPECT_EQ(kind_of("dam_break.json", "Left_Forearm2"), SolidKind::skin);
  EXPECT_EQ(kind_of("dam_break.json", "farm"), SolidKind::glass);
  EXPECT_EQ(kind_of("drop_on_plate.json", "farm"), SolidKind::matte);
  const WorldDefinition world = read_scene(every_key, {"solids.cup.appearance=null"}).world;
  EXPECT_EQ(world.solids[0].appearance.kind, SolidKind::tissue);
  EXPECT_EQ(world.materials[0].appearance.kind, LiquidKind::oil);
  EXPECT_EQ(world.materials[1].appearance.kind, LiquidKind::blood);
  EXPECT_EQ(world.materials[2].appearance.kind, LiquidKind::water);
}

TEST(Look, RefusesWhatItCannotHonour) {
  const std::pair<const char*, const char*> cases[] = {
      {"cameras.scope.on=cap", R"(cameras[0].on: unknown solid "cap")"},
      {"cameras.scope.position=null", R"(cameras[0].on: needs a "position")"},
      {"cameras.scope.target=0 25 5 mm", "cameras[0].target: is at the"},
      {"cameras.scope.up=[0,5,1]", "cameras[0].up: lies along the line of sight"},
      {"cameras.scope.fov=180deg", "cameras[0].fov: must be from 1 to 150 deg"},
      {"cameras.scope.resolution=720p", "a width and a height"},
      {"cameras.scope.resolution=[640,0]", "from 16 to 4096 pixels"},
      {"cameras.scope.resolution=[640,1e99]", "a whole number"},
      {"cameras.scope.resolution=[4096,4096]", "151 million samples"},
      {"cameras.scope.aperture=2", R"(did you mean "2 mm")"},
      {"cameras.scope.aperture=0", R"(cameras[0].focus: needs an "aperture")"},
      {"cameras.scope.color_by=speed", R"(needs "view": "particles")"},
      {"cameras.scope.background=#12345", "a colour"},
      {"cameras.scope.background=[255,0,0]", "background: must be from 0 to 1"},
      {"cameras.scope.motion.0.time=-1", "cameras[0].motion[0].time"},
      {"cameras.dots.name=scope", "the name of an earlier entry"},
      {"cameras.dots.name=../up", "becomes a file name"},
      {"cameras.dots.color_by=speed", "color_max: \"3 mmHg\" is a pressure"},
      {"cameras.dots.color_by=material", R"(color_max: needs "color_by")"},
      {"cameras.dots.normal_filter=false", R"("view": "surface" only)"},
      {"lights.lamp.position=null", R"(lights[0]: the key "position" is missing)"},
      {"lights=[{},{},{},{}]", "the limit is 3"},
      {"solids.flap.appearance=wood", R"(expected "tissue", "skin")"},
      {"solids.cup.appearance.kind=glass", "solids[0].appearance.wetness: is for opaque solids"},
      {"solids.cup.appearance.kind=hidden", "solids[0].appearance.color: a hidden solid"},
      {"materials.paste.appearance.color_depth=0", "materials.paste.appearance.color_depth"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT(refusal([&] { read_scene(every_key, {entry.first}); }),
                testing::HasSubstr(entry.second));
  }
}

}  // namespace
}  // namespace cruor
