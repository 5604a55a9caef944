#include "world/complete.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "scene/refusal.hpp"

namespace cruor {
namespace {

using testing::HasSubstr;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A 40 mm bowl with water in it, a wound on it, and a probe.
WorldDefinition bowl() {
  WorldDefinition world;
  world.spacing = 0.001;
  SolidDefinition& solid = world.solids.emplace_back();
  solid.name = "bowl";
  solid.shape = Sphere{{0, 0.02, 0}, 0.02};
  FluidDefinition& fluid = world.fluids.emplace_back();
  fluid.material = "water";
  fluid.shape = Plane{{0, 0.01, 0}, {0, 1, 0}};
  SourceDefinition& source = world.sources.emplace_back();
  source.name = "wound";
  source.material = "blood";
  source.on = "bowl";
  source.position = Vec3d{0, 0.01, 0};
  source.flow_rate = 1e-6;
  world.probes.push_back({"depth", ProbeKind::level, Vec3d{}, {}});
  return world;
}

Mesh triangle(double side, std::uint32_t last_corner = 2) {
  return {std::make_shared<TriangleMesh>(
      TriangleMesh{{{0, 0, 0}, {side, 0, 0}, {0, side, 0}}, {{0, 1, last_corner}}})};
}

DomainDefinition domain_of(const WorldDefinition& world) {
  return complete(world).domain.value_or(DomainDefinition{});
}

TEST(Complete, FillsDefaults) {
  WorldDefinition given = bowl();
  given.materials.push_back({"oil", 970, 1, 0.02});
  given.interfaces.push_back({{"oil", "water"}, {}, {}, {}});
  const WorldDefinition world = complete(complete(given));

  ASSERT_EQ(world.materials.size(), 3);
  EXPECT_EQ(world.materials[1].name, "water");
  EXPECT_EQ(world.materials[2].density, 1060);
  EXPECT_EQ(world.materials[2].viscosity, 0.00345);
  EXPECT_EQ(world.interfaces[0].through, "oil");
  EXPECT_EQ(world.solids[0].pivot.value_or(Vec3d{}).y, 0.02);
  EXPECT_EQ(world.sources[0].diameter, 0.001);
  EXPECT_DOUBLE_EQ(domain_of(world).min.y, -0.1);
  EXPECT_DOUBLE_EQ(domain_of(world).max.x, 0.12);
}

TEST(Complete, TheDomainHoldsASolidsWholeMotion) {
  WorldDefinition world = bowl();
  world.solids[0].motion = {{1, {1, 0, 0}, {}}, {2, {}, {}}};
  EXPECT_DOUBLE_EQ(domain_of(world).max.x, 1.02 + 1.04);

  // Half a turn about a pivot 1 m away carries the bowl to x = 2 m.
  world.solids[0].pivot = Vec3d{1, 0, 0};
  world.solids[0].motion = {{1, {}, {{0, 1, 0}, pi}}};
  EXPECT_GT(domain_of(world).max.x, 2 * 2.02);
}

TEST(Complete, AcceptsAWoundNarrowerThanAParticleOnAPlane) {
  WorldDefinition world = bowl();
  world.fluids.clear();
  world.solids[0].shape = Plane{};
  world.sources[0].position = Vec3d{};
  world.sources[0].diameter = 0.0002;
  EXPECT_NEAR(domain_of(world).max.x, 0.1001, 1e-12);
}

TEST(Complete, RefusalsNameThePlaceAndCause) {
  using W = WorldDefinition;
  const std::pair<void (*)(W&), const char*> cases[] = {
      {[](W& w) { w.spacing = 0; }, "spacing: must be greater than 0"},
      {[](W& w) { w.spacing = not_a_number; }, "spacing: must be a finite number"},
      {[](W& w) { w.gravity.z = not_a_number; }, "gravity: must be a finite number"},
      {[](W& w) { w.solver.density_tolerance = 0.1; }, "solver.density_tolerance: must be from"},
      {[](W& w) { w.solver.time_step = -1; }, "solver.time_step: must be greater than 0"},
      {[](W& w) {
         w.domain = {{0, 0, 0}, {1, 0.003, 1}, {false, true, false}};
       },
       "domain.periodic: y is 3 spacings long"},
      {[](W& w) {
         w.domain = {{0, 0.5, 0}, {1, 1, 1}, {}};
       },
       "fluids[0].shape: lies wholly"},
      {[](W& w) {
         w.domain = {{0.5, 0, 0}, {1, 1, 1}, {}};
       },
       "sources[0].position: lies wholly"},
      {[](W& w) {
         w.materials.assign(2, {"oil", 970, 1, 0});
       },
       "materials.oil: is defined twice"},
      {[](W& w) {
         w.materials = {{"../oil", 970, 1, 0}};
       },
       "becomes a file name"},
      {[](W& w) {
         w.interfaces = {{{"water", "water"}, {}, {}, {}}};
       },
       "two different materials"},
      {[](W& w) {
         w.interfaces = {{{"water", "blood"}, {}, {}, "oil"}};
       },
       "[0].through: must be"},
      {[](W& w) {
         w.solids[0].shape = Box{{0, 0, 0}, {1, 0, 1}};
       },
       "shape.box.max: must exceed"},
      {[](W& w) {
         w.solids[0].shape = Cylinder{{}, {}, 1};
       },
       "cylinder.to: is the same point"},
      {[](W& w) {
         w.solids[0].shape = Capsule{{}, {}, -1};
       },
       "capsule.radius: must be greater"},
      {[](W& w) {
         w.solids[0].shape = Plane{{}, {}};
       },
       "plane.normal: is zero"},
      {[](W& w) { w.solids[0].shape = Mesh{}; }, "mesh: has no triangles"},
      {[](W& w) { w.solids[0].shape = triangle(0.1, 3); }, "uses vertex 3"},
      {[](W& w) { w.solids[0].shape = triangle(0.1, 1); }, "no triangle has any area"},
      {[](W& w) { w.solids[0].shape = triangle(not_a_number); }, "vertex 1 is not finite"},
      {[](W& w) { w.solids[0].shape = triangle(24); }, R"(give "unit": "mm")"},
      {[](W& w) { w.solids[0].shape = triangle(0.0002); }, "no usual unit makes it fit"},
      {[](W& w) { w.solids[0].contact_angle = 4; }, "contact_angle: must be from 0 to 180 deg"},
      {[](W& w) { w.solids[0].motion.resize(2); }, "motion[1].time: must be after"},
      {[](W& w) {
         w.solids[0].motion = {{1, {}, {{}, 1}}};
       },
       "rotate.axis: is zero"},
      {[](W& w) { w.fluids[0].material = "Watter"; }, "nearest known material is \"water\""},
      {[](W& w) { w.sources[0].on = "bowel"; }, "nearest known solid is \"bowl\""},
      {[](W& w) { w.sources[0].name = "bowl"; }, "already the name of solids[0]"},
      {[](W& w) { w.sources[0].name = ""; }, "sources[0].name: a name must not be empty"},
      {[](W& w) { w.sources[0].path.resize(2); }, "sources[0]: needs exactly one of"},
      {[](W& w) { w.sources[0].position.reset(); }, "sources[0]: needs exactly one of"},
      {[](W& w) { w.sources[0].direction = Vec3d{}; }, "direction: is zero"},
      {[](W& w) { w.sources[0].flow_rate = 1.01e-4; }, "leave the opening at 101 m/s"},
      {[](W& w) {
         w.sources[0].pulse = {1, 1.5};
       },
       "pulse.amplitude: must be from 0 to 1"},
      {[](W& w) { w.sources[0].stop = 0; }, "stop: must be after"},
      {[](W& w) {
         w.sources[0].activation = {{0, 1}, {1, 2}};
       },
       "activation[1].value: must be"},
      {[](W& w) { w.probes[0].kind = ProbeKind::volume; }, "a volume probe needs a \"shape\""},
      {[](W& w) { w.drains.resize(1025); }, "drains: has 1025 entries; the limit is 1024"},
  };
  for (const auto& [spoil, message] : cases) {
    WorldDefinition world = bowl();
    spoil(world);
    EXPECT_THAT(refusal([&] { complete(world); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace cruor
