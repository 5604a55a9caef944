#include "io/scene/scene.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "io/scene/json.hpp"
#include "scene/refusal.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

constexpr const char* every_key = CRUOR_SOURCE_DIR "/tests/scene/every_key.json";
constexpr const char* every_eye_key = CRUOR_SOURCE_DIR "/tests/scene/every_eye_key.json";

std::string contents(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

const std::vector<Vec3d>& vertices_of(const SolidDefinition& solid) {
  return std::get<Mesh>(solid.shape).surface->vertices;
}

std::set<std::string> schema_keys(const Json& schema) {
  std::set<std::string> keys;
  for (const Json& child : schema.children) {
    if (schema.key == "properties") keys.insert(child.key);
    keys.merge(schema_keys(child));
  }
  return keys;
}

class SceneTest : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "scène XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { fs::remove_all(folder_); }

  Scene read(const std::string& text) const {
    std::ofstream(folder_ / "scene.json", std::ios::binary) << text;
    return read_scene(folder_ / "scene.json");
  }
  std::string refusal_of(const std::string& text) const {
    return refusal([&] { read(text); });
  }

  fs::path folder_;
};

TEST_F(SceneTest, ReadsEveryKey) {
  const Scene scene = read_scene(every_key);
  const WorldDefinition& world = scene.world;
  EXPECT_EQ(scene.duration, 0.25);
  EXPECT_EQ(scene.frame_rate, 60);
  EXPECT_EQ(world.spacing, 0.0007);
  EXPECT_EQ(world.seed, UINT64_MAX);
  EXPECT_EQ(world.domain.value_or(DomainDefinition{}).periodic, (std::array{true, false, true}));
  EXPECT_EQ(world.solver.pressure, PressureMethod::dfsph);
  EXPECT_EQ(world.solver.time_step, 0.001);

  EXPECT_THAT(world.materials, testing::SizeIs(6));
  EXPECT_EQ(world.materials[0].name, "oil");
  EXPECT_DOUBLE_EQ(world.materials[0].viscosity, 0.97);
  EXPECT_EQ(world.materials[1].viscosity, 0.0069);
  EXPECT_EQ(world.materials[1].density, 1060);

  EXPECT_TRUE(world.solids[0].hollow);
  EXPECT_DOUBLE_EQ(world.solids[0].motion[0].rotate.angle, pi / 6);
  EXPECT_EQ(world.fluids[0].from, FillFrom::top);
  EXPECT_DOUBLE_EQ(world.sources[0].flow_rate.value_or(0), 1.5e-6);
  EXPECT_EQ(world.sources[0].stop, 60);
  EXPECT_EQ(world.sources[1].activation[0].value, 0.5);
  EXPECT_DOUBLE_EQ(world.sources[2].resistance.value_or(0), 2 * 133.322387415 * 60e6);
  EXPECT_EQ(world.sources[2].diameter, 2e-3);
  EXPECT_EQ(world.tools[2].power, 30);
  EXPECT_EQ(world.solids.back().name, "cusa");
  EXPECT_EQ(world.probes[1].kind, ProbeKind::volume);
}

TEST_F(SceneTest, AScaleKeepsTheCurveAndAViscosityOrShapeConstraintReplacesIt) {
  const auto blood_with = [&](const std::string& key) {
    const Scene scene =
        read(R"({"spacing": 0.001, "materials": {"b": {"preset": "blood", )" + key + "}}}");
    return read(write_scene(scene, folder_)).world.materials[0];
  };
  EXPECT_EQ(
      blood_with(R"("viscosity_scale": 2)").shear_thinning.value_or(ShearThinning{}).rest_viscosity,
      0.112);
  EXPECT_FALSE(blood_with(R"("viscosity": "4 cP")").shear_thinning);
  const MaterialDefinition constrained = blood_with(R"("shape_constraint": 0.8)");
  EXPECT_EQ(constrained.shape_constraint, 0.8);
  EXPECT_EQ(constrained.viscosity, 0);
  EXPECT_FALSE(constrained.shear_thinning);
  EXPECT_EQ(constrained.preset, "blood");
}

TEST_F(SceneTest, AMeshIsScaledSetUprightTurnedAndThenMoved) {
  // (10, 20, 30) stands up as (10, 30, -20), and a quarter turn about y makes it (-20, 30, -10).
  const Scene scene = read_scene(every_key);
  const Vec3d corner = vertices_of(scene.world.solids[1])[0];
  EXPECT_LT(length(corner - Vec3d{-0.019, 0.03, -0.01}), 1e-15);
}

TEST_F(SceneTest, WhatIsWrittenReadsBackBitForBit) {
  const Scene scene = read_scene(every_key);
  const std::string written = write_scene(scene, folder_);
  const Scene again = read(written);
  // Numbers are printed with all their bits, so equal text means equal values.
  EXPECT_EQ(write_scene(again, folder_), written);
  EXPECT_EQ(again.world.sources[0].flow_rate, scene.world.sources[0].flow_rate);
  EXPECT_EQ(again.world.solids[0].contact_angle, 0.3);
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3d before = vertices_of(scene.world.solids[1])[k];
    EXPECT_EQ(length(vertices_of(again.world.solids[1])[k] - before), 0);
  }
}

TEST_F(SceneTest, AnEyeIsReadAndWrittenBack) {
  const Scene scene = read_scene(every_eye_key);
  const EyeDefinition eye = scene.world.eye.value_or(EyeDefinition{});
  EXPECT_DOUBLE_EQ(eye.pressure_law.rigidity, 0.0126e9);
  EXPECT_DOUBLE_EQ(eye.vents.at(0).bore, 0.38e-3);
  EXPECT_EQ(eye.breaks.at(0).clock, 10.5);
  EXPECT_TRUE(scene.world.materials[0].is_gas);
  EXPECT_NEAR(scene.world.gravity.z, -9.81 / std::sqrt(2), 1e-12);
  const std::string written = write_scene(scene, folder_);
  EXPECT_EQ(write_scene(read(written), folder_), written);
}

TEST_F(SceneTest, WritesTheDefaults) {
  EXPECT_THAT(write_scene(read(R"({"spacing": "1 mm"})"), folder_),
              AllOf(HasSubstr(R"("gravity": [0, -9.81, 0])"), HasSubstr(R"("time_step": "auto")"),
                    HasSubstr(R"("min": [-0.1, -0.1, -0.1])")));
}

TEST_F(SceneTest, AcceptsFilesAsEditorsSaveThem) {
  EXPECT_EQ(read("\xEF\xBB\xBF// note\r\n{\r\n\t\"spacing\": /* m */ \"0.002\"\r\n}").world.spacing,
            0.002);
}

TEST_F(SceneTest, RefusalsNameTheLineColumnPathAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"{\n \"spacing\": 1 mm\n}", "scene.json:2:15: malformed JSON"},
      {"", "scene.json:1:1: malformed JSON"},
      {"\ufeff{\"seed\" 1}", "scene.json:1:9: malformed JSON"},
      {"[]", "scene.json: expected an object"},
      {"{}", "scene.json: the key \"spacing\" is missing"},
      {"{\"seed\": 1,\n \"seed\": 2}", "scene.json:2:2: the key \"seed\" is given twice"},
      {"{\"spacing\": 0.001,\n \"solver\": {\"timestep\": 1}}",
       R"(:2:13: solver.timestep: unknown key "timestep"; the nearest known key is "time_step")"},
      {"{\"spacing\": 0.001,\n \"gravity\": [0, \"1 s\", 0]}",
       ":2:17: gravity[1]: \"1 s\" is a time"},
      {"{\"spacing\": 0.001,\n\n \"duration\": -1}", "scene.json:3:2: duration: must be from 0"},
      {std::string("\xFF\xFE{\0}\0", 6), "save the scene as UTF-8"},
      {std::string(100000, '['), "nested more than 32 deep"},
      {std::string(17 << 20, ' '), "at most 16 MiB"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(message));
  EXPECT_THAT(refusal([&] { read_scene(folder_ / "none.json"); }), HasSubstr("No such file"));
  EXPECT_THAT(refusal([&] { read_scene(folder_); }), HasSubstr("Is a directory"));
}

TEST_F(SceneTest, LocatesAnErrorOfTheEngine) {
  const InputError error = locate(read_scene(every_key), {"fluids[0].volume", "does not fit"});
  EXPECT_THAT(error.what(), testing::EndsWith("key.json:45:34: fluids[0].volume: does not fit"));
}

TEST_F(SceneTest, EditsGoByNameOrIndex) {
  const WorldDefinition world =
      read_scene(every_key, {"spacing=0.25mm", "solver=null", "solver.time_step=2e-3",
                             "sources.artery.flow_rate=60mL/min", "sources.cut no. 2.start=3",
                             "solids[0].slip=false", "fluids.0.velocity=[1, 0, 0]"})
          .world;
  EXPECT_EQ(world.spacing, 0.00025);
  EXPECT_EQ(world.solver.density_tolerance, 0.001);
  EXPECT_EQ(world.solver.time_step, 0.002);
  EXPECT_DOUBLE_EQ(world.sources[0].flow_rate.value_or(0), 1e-6);
  EXPECT_EQ(world.sources[1].start, 3);
  EXPECT_FALSE(world.solids[0].slip);
  EXPECT_EQ(world.fluids[0].velocity.x, 1);
}

TEST_F(SceneTest, ABadValueIsRefusedWithItsEditAndLikelyUnit) {
  const std::pair<std::string, const char*> cases[] = {
      {"spacing", "expected PATH=VALUE"},
      {"spacing.x=1", "is a single value"},
      {"sources.artry.start=1", "nearest known entry is \"artery\""},
      {"fluids.1.from=top", "has no entry \"1\""},
      {"solvr.pressure=dfsph", "nearest known key is \"solver\""},
      {"solver.pressure=wcsph", R"(expected "pcisph" or "dfsph")"},
      {"version=2", "the only version"},
      {"seed=-1", "a whole number"},
      {"sources.artery.resistance=1e9", R"(only for a source with a "pressure")"},
      {"sources.venule.vessel=aorta", "artery"},
      {"tools.knife.edge=[0, -2, 0]", R"(must point across "direction")"},
      {"tissues.brain.regions.tumour.name=brain", "is already the name"},
      {"tools.sucker.power=30W", "is only for cautery"},
      {"tools.sucker.bore=3mm", R"(is wider than "diameter")"},
      {"tools.sucker.flow_rate=50", "did you mean \"50 mL/min\"?"},
      {"tools.jet.material=salin", "nearest known material is \"saline\""},
      {"tools.sucker.vacuum=400", "did you mean \"400 mmHg\"?"},
      {"tools.sucker.position=[8, 5, 0]", "did you mean \"8 5 0 mm\"?"},
      {"sources.venule.pressure=100", "did you mean \"100 mmHg\"?"},
      {"tools.ball.start=1", "is only for tools other than a probe"},
      {"tools.ball.length=5mm", "is only for a rod or suction"},
      {"tools.ball.name=cup", "is already the name of"},
      {"solids.cup.contact_angle=40", "needs a unit"},
      {"solids.cup.shape={}", "exactly one of box"},
      {"solids.flap.shape.mesh.unit=kg", "not a unit of length"},
      {R"(solids.flap.shape.mesh={"file": "gone.obj"})", "gone.obj"},
      {R"(solids.flap.shape.mesh={"file": "flap.obj"})", R"(give "unit": "mm")"},
      {R"(materials={"blood": {"viscosity": "5 cP"}})", R"(add "preset": "blood")"},
      {"materials.clotting.preset=blod", "nearest known preset is \"blood\""},
      {"materials.oil.shape_constraint=0.5", "takes the place of"},
      {"materials.clotting.shape_constraint=0.5", "takes the place of"},
      {"materials.gel.shape_constraint=0.5", "takes the place of"},
      {"materials.paste.shape_constraint=80", "did you mean \"80 %\"?"},
      {"materials.gel.shear_thinning.rest_viscosity=0.5cP", "must be from 0.00102"},
      {"materials.gel.shear_thinning.n=2", "must be from 0 to 1"},
      {"interfaces.0.miscible=true", "liquids that mix have no"},
      {"spacing=1", "did you mean \"1 mm\"?"},
      {"sources.artery.flow_rate=50", "did you mean \"50 mL/min\"?"},
      {"sources.artery.diameter=2.5", "did you mean \"2.5 mm\"?"},
      {"sources.artery.position=[15, 20, 0]", "did you mean \"15 20 0 mm\"?"},
      {"sources.artery.pulse.rate=72", "did you mean \"72 bpm\"?"},
      {"materials.oil.density=0.97", "did you mean \"0.97 g/mL\"?"},
      {"materials.oil.surface_tension=21", "did you mean \"21 mN/m\"?"},
      {"fluids.0.volume=5", "did you mean \"5 mL\"?"},
      {R"(fluids.0.shape={"sphere": {"center": [0, 0, 0], "radius": 25}})", "\"25 mm\""},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(refusal([&] { read_scene(every_key, {each.first}); }),
                AllOf(HasSubstr("--set " + each.first), HasSubstr(each.second)));
  }
  EXPECT_THAT(refusal([] { read_scene(every_key, {"sources.artery.pressure=90mmHg"}); }),
              HasSubstr(R"(sources[0]: needs exactly one of "flow_rate" and "pressure")"));
  EXPECT_THAT(refusal([] { read_scene(every_key, {"tools.bovie.power=null"}); }),
              HasSubstr(R"(tools[2]: needs "power")"));
  EXPECT_THAT(refusal([] { read_scene(every_key, {"sources.artery.flow_rate=50 L/s"}); }),
              testing::EndsWith("the limit is 100 m/s"));
}

TEST_F(SceneTest, AMeshOfAnAbsurdSizeIsRefusedWithTheUnitThatFits) {
  const struct {
    const char *side, *unit, *advice;
  } cases[] = {{"24", "m", R"(give "unit": "mm", which makes it 24 mm)"},
               {"0.024", "mm", R"(give "unit": "m", which makes it 24 mm)"},
               {"24000", "mm", R"(give "unit": "um", which makes it 24 mm)"},
               {"24", "µm", R"(give "unit": "mm", which makes it 24 mm)"},
               {"1e-9", "m", "no usual unit"}};
  for (const auto& [side, unit, advice] : cases) {
    std::ofstream(folder_ / "a.obj") << fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nf 1 2 3", side);
    const std::string shape = fmt::format(R"({{"mesh": {{"file": "a.obj", "unit": "{}"}}}})", unit);
    for (const std::string& part : {R"("solids": [{"name": "a", "shape": )" + shape + "}]}",
                                    R"("eye": {"cavity": )" + shape + "}}"}) {
      EXPECT_THAT(refusal_of(R"({"spacing": "1 mm", )" + part), HasSubstr(advice));
    }
  }
}

TEST_F(SceneTest, AShortTextCannotCallForMeshesWithoutLimit) {
  const auto drains = [](int count, const auto& shape) {
    std::string text = R"({"spacing": "1 mm", "drains": [)";
    for (int k = 0; k < count; ++k)
      text += fmt::format(R"({}{{"name": "{}", "shape": {}}})", k > 0 ? "," : "", k, shape(k));
    return text + "]}";
  };
  const auto cortex = [](int height) {
    return fmt::format(R"({{"cortex": {{"min": [0, 0, 0], "max": "2 {} 2 mm"}}}})", 9 + height);
  };
  EXPECT_THAT(refusal_of(drains(65, cortex)), HasSubstr("drains[64].shape.cortex: a scene has at"));
  const auto mesh = std::make_shared<TriangleMesh>();
  mesh->triangles.resize(100'000);
  const std::string text = drains(1001, [](int) { return R"({"mesh": {"file": "own"}})"; });
  EXPECT_THAT(refusal([&] {
                parse_scene({text, "a", {}, {{"own", {mesh}}}});
              }),
              HasSubstr("drains[1000].shape.mesh: takes the scene's meshes over the limit"));
}

TEST_F(SceneTest, TheDocsAndTheSampleHaveEveryKeyOfTheSchema) {
  const std::set<std::string> keys = schema_keys(parse_json(scene_schema()));
  EXPECT_THAT(keys, AllOf(testing::Contains("amplitude"), testing::Contains("tissues")));
  const std::string docs = contents(CRUOR_SOURCE_DIR "/docs/scenes.md") +
                           contents(CRUOR_SOURCE_DIR "/docs/pictures.md") +
                           contents(CRUOR_SOURCE_DIR "/docs/surgery.md") +
                           contents(CRUOR_SOURCE_DIR "/docs/tissue.md") +
                           contents(CRUOR_SOURCE_DIR "/docs/eye.md");
  const std::string sample = contents(every_key) + contents(every_eye_key);
  for (const std::string& key : keys) {
    EXPECT_NE(docs.find('`' + key + '`'), std::string::npos) << key;
    EXPECT_NE(sample.find('"' + key + '"'), std::string::npos) << key;
  }
}

TEST_F(SceneTest, TheWoundsOfRealOrgansLieOnThem) {
  const fs::path scenes = CRUOR_SOURCE_DIR "/../shared/scenes";
  if (!fs::exists(scenes)) GTEST_SKIP() << "there is no " << scenes;
  for (const char* name : {"liver_bleed.json", "gyrus_ooze.json"}) {
    const WorldDefinition world = read(write_scene(read_scene(scenes / name), folder_)).world;
    double distance = huge;
    for (const Vec3d& vertex : vertices_of(world.solids[0])) {
      distance = min(distance, length(vertex - world.sources[0].position.value_or(Vec3d{})));
    }
    EXPECT_LT(distance, 0.01) << name;
  }
}

}  // namespace
}  // namespace cruor
