#include <gmock/gmock.h>

#include <cmath>

#include "eye/add_eye.hpp"
#include "eye/cavity.hpp"
#include "eye/posture.hpp"
#include "eye/pressure.hpp"
#include "geometry/tessellate.hpp"
#include "world/input_error.hpp"
#include "world/world.hpp"

namespace cruor {
namespace {

constexpr double mm = 1e-3, ml = 1e-6, degree = pi / 180;

Mesh mesh_of(TriangleMesh surface) { return {std::make_shared<TriangleMesh>(std::move(surface))}; }
TriangleMesh ball(Vec3d center, double radius) {
  return tessellate(Sphere{center, radius}, {}, {});
}

TEST(Cavity, HoldsThePublishedVolumes) {
  EXPECT_NEAR(Cavity({}).volume() / ml, 5.48, 0.02);
  EXPECT_NEAR(Cavity({.axial_length = 26.5 * mm}).volume() / ml, 6.9, 0.1);
  // The back of the lens is a cap 2.2 mm high, of a ball 6 mm in radius.
  EXPECT_NEAR((Cavity({.lens = false}).volume() - Cavity({}).volume()) / ml, 0.080, 0.002);
  // A buckle takes half its height, over its width, round the eye; facets take 0.03 mL more.
  EXPECT_NEAR((Cavity({}).volume() - Cavity({.buckle = Buckle{}}).volume()) / ml, 0.23, 0.03);
}

TEST(Cavity, IsFilledToItsVolumeWhateverItsShape) {
  const EyeDefinition eyes[] = {{.axial_length = 18 * mm},
                                {.axial_length = 30 * mm, .lens = false},
                                {.buckle = Buckle{}},
                                {.cavity = mesh_of(ball({0.1, 0.2, 0.3}, 10 * mm))}};
  for (EyeDefinition eye : eyes) {
    eye.fill = 0.7;
    WorldDefinition definition{.spacing = 1.3 * mm};
    add_eye(eye, definition);
    const std::vector<LedgerRow> ledger = World(definition).ledger();
    const double room = Cavity(eye).volume() / std::pow(definition.spacing, 3);
    EXPECT_NEAR(static_cast<double>(ledger[0].initial) / room, 0.7, 0.001);
    EXPECT_NEAR(static_cast<double>(ledger[1].initial) / room, 0.3, 0.01);
  }
}

TEST(Cavity, PlacesBreaksByClockHourAndDistanceAlongTheRetina) {
  const Cavity cavity({});
  const double radius = 11.28 * mm, equator = pi / 2 * radius;
  const auto error = [&](double clock, double distance, Vec3d expected) {
    return length(cavity.place_of({"", clock, distance}) - radius * expected);
  };
  EXPECT_LT(error(5, 0, {0, 0, -1}), 0.02 * mm);
  EXPECT_LT(error(12, equator, {0, 1, 0}), 0.02 * mm);
  EXPECT_LT(error(3, equator, {1, 0, 0}), 0.02 * mm);
  EXPECT_LT(error(7.5, equator / 2, {-0.5, -0.5, -sqrt(0.5)}), 0.02 * mm);
  EXPECT_NEAR((cavity.meridian(2).retina_length() - equator) / mm, 4.9, 0.1);
}

TEST(Posture, TurnsGravitySteadilyBetweenKeys) {
  const EyeDefinition eye{
      .posture = {{1, down_in("upright")}, {3, down_in("supine")}, {5, down_in("prone")}}};
  EXPECT_EQ(down_at(eye, 0).y, -1);
  EXPECT_LT(length(down_at(eye, 2) - down_in("reclined")), 1e-12);
  EXPECT_NEAR(abs(down_at(eye, 4).x), 1, 1e-12) << "a patient rolls over by way of a side";
  EXPECT_EQ(down_at(eye, 9).z, 1);
  // The patient's left is at 3 o'clock.
  EXPECT_LT(length(down_in("left_side") - clock_direction(3)), 1e-12);
}

TEST(Posture, SaccadesTurnTheGazeAndAddUp) {
  EyeDefinition eye{.saccades = {{.start = 0, .toward = 12}}};
  const MotionKey last = saccade_keys(eye).back();
  EXPECT_NEAR(last.time, 0.137, 1e-12);
  EXPECT_NEAR(rotation_by(last.rotate.angle * last.rotate.axis)({0, 0, 1}).y, std::sin(50 * degree),
              1e-12);
  eye.saccades.push_back({.start = 0.137, .toward = 6});
  EXPECT_NEAR(saccade_keys(eye).back().rotate.angle, 0, 1e-12);
  WorldDefinition definition{.spacing = 2 * mm};
  add_eye(eye, definition);
  EXPECT_NO_THROW(World{definition});
}

TEST(PressureLaw, DoublesWithFourteenMicrolitres) {
  const PressureLaw law;
  EXPECT_NEAR(intraocular_pressure(law, 0.014 * ml) / law.pressure, 2, 0.001);
  EXPECT_NEAR(added_volume_at(law, law.pressure / 2) / ml, -0.014, 1e-5);
}

TEST(Eye, RefusesWhatIsUnusableAndSaysWhere) {
  TriangleMesh open = ball({}, 11 * mm), nested = open;
  open.triangles.resize(open.triangles.size() * 9 / 10);
  nested.triangles.insert(nested.triangles.end(), open.triangles.begin(), open.triangles.end());
  const std::pair<EyeDefinition, const char*> cases[] = {
      {{.axial_length = 24}, "eye.axial_length: must be from 18 to 36 mm"},
      {{.axial_length = NAN}, "eye.axial_length"},
      {{.buckle = Buckle{.height = 5 * mm}}, "eye.buckle.height"},
      {{.buckle = Buckle{}, .cavity = Sphere{{}, 11 * mm}}, "eye.buckle"},
      {{.cavity = mesh_of(open)}, "eye.cavity: is not closed"},
      {{.cavity = mesh_of(nested)}, "lies behind another"},
      {{.cavity = mesh_of(ball({}, 11))}, R"(give "unit": "mm")"},
      {{.posture = {{1}, {1}}}, "eye.posture[1].time"},
      {{.posture = {{0, {}}}}, "eye.posture[0].down"},
      {{.saccades = {{}, {.start = 0.1}}}, "eye.saccades[1].start: is before"},
      {{.breaks = {{"a", 13}}}, "eye.breaks[0].clock"},
      {{.breaks = {{"a", 1, 25 * mm}}}, "ends at the ora serrata"},
      {{.breaks = {{"a"}, {"a"}}}, "eye.breaks[1].name"},
      {{.pressure_law = {.pressure = 16}}, "eye.pressure_law.pressure"},
      {{.agent = "silicon_oil_1000"}, "silicone_oil_1000"},
      {{.agent = "saline"}, "makes no bubble"},
      {{.fill = 85}, "eye.fill"}};
  for (const auto& refused : cases) {
    WorldDefinition definition{.spacing = mm};
    EXPECT_THAT([&] { add_eye(refused.first, definition); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(refused.second)));
  }
}

}  // namespace
}  // namespace cruor
