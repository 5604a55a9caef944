// What a host can build, drive and read.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <string>
#include <vector>

#include "dish.hpp"

namespace cruor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double particle = 8 * mm * mm * mm;

template <class T>
std::vector<T> copy(View<T> items) {
  return {items.begin(), items.end()};
}

double gap(cruor_vec3 a, cruor_vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

cruor_reading reading_of(const cruor_readings& readings, cruor_handle entry) {
  const cruor_reading* found = cruor_readings_find(&readings, entry);
  if (found == nullptr) throw std::runtime_error("no such reading");
  return *found;
}

TEST(Structs, TheirDefaultsAreThoseOfASceneFile) {
  cruor_world_def def = cruor_world_def_default();
  def.spacing = 0.002;
  const cruor_solid_def solid = ball("ball", {});
  cruor_tool_def tool = cruor_tool_def_default();
  tool.name = "rod";
  tool.position = {0, 0.01, 0};
  cruor_source_def source = cruor_source_def_default();
  source.name = "artery";
  source.vessel = CRUOR_VESSEL_ARTERY;
  source.position = {0.01, 0, 0};
  cruor_tissue_def tissue = cruor_tissue_def_default();
  tissue.name = "lump";
  tissue.shape = cruor_shape_sphere({0, 0, 0.01}, 0.004);
  tissue.element_size = 0.003;
  cruor_camera_def camera = cruor_camera_def_default();
  camera.name = "eye";
  def.solids = &solid, def.tools = &tool, def.sources = &source, def.tissues = &tissue;
  def.cameras = &camera;
  def.solid_count = def.tool_count = def.source_count = def.tissue_count = def.camera_count = 1;

  EXPECT_STREQ(World::create(def).scene(), World::parse(R"({"spacing": 0.002,
    "solids": [{"name": "ball", "shape": {"sphere": {"center": [0, 0, 0], "radius": 0.002}}}],
    "tools": [{"name": "rod", "kind": "probe", "position": [0, 0.01, 0]}],
    "sources": [{"name": "artery", "vessel": "artery", "position": [0.01, 0, 0]}],
    "tissues": [{"name": "lump", "element_size": 0.003,
                 "shape": {"sphere": {"center": [0, 0, 0.01], "radius": 0.004}}}],
    "cameras": [{"name": "eye"}]})")
                                               .scene());
}

/// every_field.json, as structs.
World with_every_field() {
  std::array materials{cruor_material_def_default(), cruor_material_def_default()};
  check(cruor_material_def_from_preset("blood", materials.data()));
  materials[0].name = "thick";
  materials[0].density = 1100, materials[0].viscosity = 0.005, materials[0].surface_tension = 0.05;
  materials[0].rest_viscosity = 0.06, materials[0].thinning_time = 2;
  materials[0].thinning_a = 1.5, materials[0].thinning_n = 0.3, materials[0].clotting_time = 100;
  materials[1].name = "gel", materials[1].density = 900, materials[1].shape_constraint = 0.5;

  cruor_interface_def pair = cruor_interface_def_default();
  pair.first = "gel", pair.second = "thick", pair.tension = 0.02, pair.contact_angle = 1;

  cruor_solid_def pot = cruor_solid_def_default();
  pot.name = "pot", pot.shape = cruor_shape_cylinder({0, 0, 0}, {0, 0.04, 0}, 0.015);
  pot.pivot = {0, 0.001, 0}, pot.contact_angle = 1.25, pot.hollow = pot.slip = true;

  cruor_fluid_def fluid = cruor_fluid_def_default();
  fluid.material = "gel", fluid.shape = cruor_shape_box({-0.01, 0, -0.01}, {0.01, 0.01, 0.01});
  fluid.velocity = {0.01, 0, 0}, fluid.volume = 1e-6, fluid.from_top = true;

  const std::array<cruor_vec3, 2> path{{{-0.004, 0, 0.01}, {0.004, 0, 0.01}}};
  cruor_source_def cut = cruor_source_def_default();
  cut.name = "cut", cut.material = "thick", cut.on = "pot", cut.path = path.data();
  cut.path_count = 2, cut.diameter = 0.001, cut.direction = {0, 1, 0}, cut.pressure = 1000;
  cut.resistance = 1e9, cut.pulse_amplitude = 0.25, cut.pulse_rate = 2, cut.start = 0.001;
  cut.stop = 5, cut.activation = 0.5;

  std::array<cruor_tool_def, 5> tools{};
  const std::array names{"sucker", "jet", "bovie", "knife", "cusa"};
  for (int k = 0; k < 5; ++k) {
    tools[k] = cruor_tool_def_default();
    tools[k].name = names[k], tools[k].kind = k + 1, tools[k].position = {0, 0.03, 0};
  }
  tools[0].direction = {1, -1, 0}, tools[0].pivot = {0, 0.035, 0}, tools[0].diameter = 0.004;
  tools[0].length = 0.05, tools[0].bore = 0.002, tools[0].flow_rate = 1e-6, tools[0].vacuum = 3e4;
  tools[0].contact_angle = 0.75, tools[0].start = 1, tools[0].stop = 2, tools[0].activation = 0.25;
  tools[1].material = "thick", tools[1].flow_rate = 2e-7;
  tools[2].power = 20, tools[2].shape = cruor_shape_capsule({0, 0.031, 0}, {0, 0.05, 0}, 0.001);
  tools[3].blade_length = 0.005, tools[3].edge = {0, 0, 1};
  tools[4].removal_rate = 2e-7;

  cruor_drain_def drain = cruor_drain_def_default();
  drain.name = "below", drain.shape = cruor_shape_plane({0, -0.01, 0}, {0, 1, 0});
  std::array probes{cruor_probe_def_default(), cruor_probe_def_default()};
  probes[0].name = "depth", probes[0].kind = CRUOR_PROBE_LEVEL, probes[0].position = {0, 0, 0};
  probes[1].name = "pool", probes[1].kind = CRUOR_PROBE_VOLUME, probes[1].shape = fluid.shape;

  cruor_region_def tumour = cruor_region_def_default();
  tumour.name = "tumour", tumour.shape = cruor_shape_sphere({0.03, 0.005, 0}, 0.003);
  tumour.youngs_modulus = 9000, tumour.perfusion = 0.02, tumour.tension = 50;
  const std::array<cruor_vec3, 2> course{{{0.026, 0.008, 0}, {0.034, 0.008, 0}}};
  cruor_vessel_def vessel = cruor_vessel_def_default();
  vessel.path = course.data(), vessel.path_count = 2, vessel.diameter = 0.001;
  vessel.pressure = 1200;
  const cruor_shape fixed = cruor_shape_plane({0, 0.001, 0}, {0, 1, 0});
  cruor_tissue_def lump = cruor_tissue_def_default();
  lump.name = "lump", lump.material = "thick", lump.element_size = 0.003, lump.sags = true;
  lump.shape = cruor_shape_box({0.025, 0, -0.005}, {0.035, 0.01, 0.005});
  lump.youngs_modulus = 5000, lump.poissons_ratio = 0.4, lump.density = 1050, lump.tension = 100;
  lump.tension_direction = {1, 0, 0}, lump.perfusion = 0.01, lump.toughness = 150;
  lump.contact_angle = 0.5, lump.fixed = &fixed, lump.regions = &tumour, lump.vessels = &vessel;
  lump.fixed_count = lump.region_count = lump.vessel_count = 1;

  cruor_camera_def scope = cruor_camera_def_default();
  scope.name = "scope", scope.on = "sucker", scope.position = {0, 0.03, 0.01};
  scope.target = {0, 0, 0}, scope.up = {1, 0, 0}, scope.fov = 1, scope.aperture = 0.001;
  scope.exposure = 1, scope.width = 64, scope.height = 48, scope.supersampling = 1;
  scope.depth = scope.mask = true;

  cruor_world_def def = cruor_world_def_default();
  def.spacing = 0.002, def.gravity = {0.1, -9, 0}, def.ambient_pressure = 200, def.duration = 2;
  def.frame_rate = 50, def.clotting_time_scale = 3, def.seed = 7, def.periodic_z = true;
  def.domain_min = {-0.1, -0.1, -0.1}, def.domain_max = {0.1, 0.2, 0.1};
  def.solver = CRUOR_SOLVER_DFSPH, def.density_tolerance = 0.002, def.time_step = 0.001;
  def.materials = materials.data(), def.interfaces = &pair, def.solids = &pot, def.fluids = &fluid;
  def.sources = &cut, def.tools = tools.data(), def.drains = &drain, def.probes = probes.data();
  def.tissues = &lump, def.cameras = &scope;
  def.material_count = def.probe_count = 2, def.tool_count = 5;
  def.interface_count = def.solid_count = def.fluid_count = def.source_count = 1;
  def.drain_count = def.tissue_count = def.camera_count = 1;
  return World::create(def);
}

TEST(Structs, EveryFieldMeansWhatItsKeyDoes) {
  World built = with_every_field();
  World read = World::load(CRUOR_SOURCE_DIR "/tests/capi/every_field.json");
  EXPECT_STREQ(built.scene(), read.scene());
  built.step_frame();
  read.step_frame();
  EXPECT_EQ(built.info().time, 0.02);
  EXPECT_EQ(built.hash(), read.hash());
}

TEST(Entries, AHandleFollowsItsEntryWhileOthersComeAndGo) {
  World world = World::parse(dish);
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  world.step(frame);
  const cruor_handle first = world.add(ball("first", {0, 20 * mm, 5 * mm}));
  const cruor_handle second = world.add(ball("größer", {0, 30 * mm, 5 * mm}));
  world.remove(first);
  const cruor_handle again = world.add(ball("first", {0, 25 * mm, 5 * mm}));

  EXPECT_NE(again, first);
  EXPECT_STREQ(world.name(second), "größer");
  EXPECT_EQ(world.kind(sucker), CRUOR_KIND_TOOL);
  EXPECT_DOUBLE_EQ(world.pose(second).position.y, 30 * mm);
  EXPECT_DOUBLE_EQ(world.pose(sucker).position.y, 5 * mm);
  EXPECT_THAT(copy(world.list(CRUOR_KIND_SOLID)),
              ElementsAre(world.find(CRUOR_KIND_SOLID, "dish"), second, again));
}

TEST(Entries, AreAddedAndRemovedWhileItRuns) {
  World world = World::parse(dish);
  world.step(frame);
  cruor_material_def oil;
  check(cruor_material_def_from_preset("heavy_oil", &oil));
  cruor_camera_def camera = cruor_camera_def_default();
  camera.name = "dish";
  EXPECT_EQ(world.material(world.add(oil)).viscosity, 1.4);
  world.add(camera);
  const Sheet sheet(30 * mm);
  const cruor_named_mesh named{"roof", sheet.mesh()};
  cruor_files files = cruor_files_default();
  files.meshes = &named, files.mesh_count = 1;
  world.add_json(R"({
    "solids": [{"name": "lid", "shape": {"mesh": {"file": "roof"}}}],
    "tissues": [{"name": "lump", "element_size": "3 mm",
                 "shape": {"box": {"min": "-3 20 2 mm", "max": "3 26 8 mm"}}}],
    "drains": [{"name": "gutter", "shape": {"sphere": {"center": "6 0 6 mm", "radius": "3 mm"}}}],
    "probes": [{"name": "floor", "kind": "pressure", "position": [0, 0, 0]}],
    "lights": [{"name": "dish", "position": [0, 1, 0]}]})",
                 &files);
  world.step(frame);

  cruor_kind kind = CRUOR_KIND_SOLID;
  for (const char* name : {"lid", "sucker", "lump", "wound", "gutter", "floor", "dish", "dish"}) {
    const std::size_t before = world.list(kind).size();
    world.remove(world.find(kind, name));
    EXPECT_EQ(world.list(kind++).size(), before - 1) << name;
  }
  world.step(frame);
  const cruor_ledger_row row = world.ledger()[0];
  EXPECT_GT(std::min({row.emitted, row.suctioned, row.drained}), 0U);
  EXPECT_EQ(row.initial + row.emitted, row.present + row.suctioned + row.drained + row.escaped);
  EXPECT_STREQ(world.name(world.list(CRUOR_KIND_SOLID)[0]), "dish");
}

TEST(Liquid, IsPouredPlacedAndRemoved) {
  World world = World::parse(dish);
  world.step(frame);
  cruor_fluid_def fluid = cruor_fluid_def_default();
  fluid.material = "saline";
  fluid.shape = cruor_shape_box({-8 * mm, 20 * mm, -8 * mm}, {0, 24 * mm, 0});
  EXPECT_EQ(world.add_fluid(fluid), 32U);
  EXPECT_EQ(world.add_particles("water", {{0, 35 * mm, 5 * mm}}, {{0, 0, -0.25}}), 1U);

  cruor_particles all;
  check(cruor_world_read_particles(world.get(), &all));
  const cruor_particle drop = std::ranges::max(View(all.particles, all.count), {},
                                               [](const auto& one) { return one.position.y; });
  EXPECT_STREQ(world.name(all.materials[drop.material]), "water");
  EXPECT_LT(gap(drop.position, {0, 35 * mm, 5 * mm}), 1e-7);
  EXPECT_FLOAT_EQ(drop.velocity.z, -0.25F);
  EXPECT_NEAR(drop.temperature, 310, 1);

  const cruor_shape top = cruor_shape_sphere(drop.position, 2 * mm);
  EXPECT_EQ(world.remove_liquid(&top), 1U);
  EXPECT_EQ(world.remove_liquid(nullptr, "saline"), 32U);
  EXPECT_EQ(world.remove_liquid(), all.count - 33);
  EXPECT_EQ(world.statistics().particles, 0U);
  EXPECT_EQ(world.surfaces()[0].triangle_count, 0U);
}

TEST(Driving, APoseTurnsASolidAboutItsPivot) {
  World world = World::parse(dish);
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  EXPECT_LT(gap(world.pivot(sucker), {3 * mm, 5 * mm, 0}), 1e-12);
  const double half = std::numbers::sqrt2 / 2;
  world.teleport(sucker, {{0, 20 * mm, 0}, {0, 0, half, half}});

  // The rod stood along y, and now lies along -x.
  cruor_vec3 normal;
  EXPECT_NEAR(world.distance(sucker, {-50 * mm, 23 * mm, 0}, &normal), 1.5 * mm, 1e-6);
  EXPECT_LT(gap(normal, {0, 1, 0}), 1e-4);
  const cruor_solid_mesh rod = world.mesh(sucker);
  for (std::size_t k = 0; k < rod.mesh.vertex_count; ++k)
    EXPECT_NEAR(rod.mesh.vertices[k].x, 5 * mm - rod.rest[k].y, 1e-9);

  world.move(sucker, {{0, 30 * mm, 0}, {0, 0, half, half}}, 2 * frame);
  world.step(frame);
  EXPECT_LT(gap(world.pose(sucker).position, {0, 25 * mm, 0}), 1e-9);
  EXPECT_NEAR(world.pose(sucker).rotation.z, half, 1e-9);
}

TEST(Driving, RatesActivationsGravityAndMaterialsTakeEffect) {
  World world = World::parse(dish);
  const cruor_handle wound = world.find(CRUOR_KIND_SOURCE, "wound");
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  const cruor_handle blood = world.find(CRUOR_KIND_MATERIAL, "blood");
  world.set_flow_rate(wound, 4 * ml);
  world.set_activation(wound, 0.5);
  world.set_activation(sucker, 0);
  world.set_gravity({0, -5, 0});
  cruor_material_def values = world.material(blood);
  values.viscosity = 0.5, values.rest_viscosity = CRUOR_UNSET;
  world.set_material(blood, values);
  world.step(0.1);

  const cruor_readings readings = world.take_readings();
  EXPECT_NEAR(reading_of(readings, wound).volume, 0.2 * ml, 2 * particle);
  EXPECT_EQ(reading_of(readings, sucker).volume, 0);
  EXPECT_EQ(world.info().gravity.y, -5);
  EXPECT_NEAR(world.particles()[0].viscosity, 0.5, 0.01);

  values.clotting_time = 12;
  world.set_material(blood, values);
  EXPECT_EQ(world.material(blood).clotting_time, 12);
  cruor_interface_def pair = cruor_interface_def_default();
  pair.first = "water", pair.second = "blood";
  for (const double tension : {0.01, 0.0123}) {
    pair.tension = tension;
    world.set_interface(pair);
  }
  world.set({"frame_rate=25"});
  EXPECT_THAT(world.scene(), HasSubstr("0.0123"));
  EXPECT_EQ(world.info().frame_rate, 25);
}

TEST(Driving, ADeformingSheetLiftsThePoolAndBearsItsWeight) {
  World world = World::parse(dish, {"sources=[]", "tools=[]", "solids.dish.slip=true"});
  const cruor_handle sheet = world.add(Sheet(-1 * mm).def());
  world.deform(sheet, Sheet(5 * mm).vertices, 0.1);
  world.step(0.3);
  world.deform(sheet, Sheet(5 * mm).vertices, 0.1);
  world.step(0.1);

  double borne = 0;
  for (const cruor_vec3& force : world.vertex_forces(sheet)) borne -= force.y;
  EXPECT_NEAR(borne, 256 * particle * 1060 * 9.81, 0.1 * borne);
  for (const cruor_particle& one : world.particles()) ASSERT_GT(one.position.y, 5 * mm);

  const uint64_t version = world.mesh(sheet).version;
  const Sheet raised(5 * mm);
  cruor_mesh half = raised.mesh();
  half.triangle_count = 1;
  world.remesh(sheet, half, Sheet(-1 * mm).vertices);
  const cruor_solid_mesh cut = world.mesh(sheet);
  EXPECT_NE(cut.version, version);
  EXPECT_EQ(cut.mesh.triangle_count, 1U);
  EXPECT_NEAR(cut.mesh.vertices[0].y - cut.rest[0].y, 6 * mm, 1e-7);
}

TEST(Reading, EachEntryHasItsOwnVolumeForceOrValue) {
  World world = World::parse(dish);
  cruor_tool_def jet = cruor_tool_def_default();
  jet.name = "jet", jet.kind = CRUOR_TOOL_IRRIGATION, jet.position = {-3 * mm, 14 * mm, 3 * mm};
  jet.flow_rate = 0.4 * ml;
  cruor_drain_def drain = cruor_drain_def_default();
  drain.name = "gutter", drain.shape = cruor_shape_sphere({7 * mm, 7 * mm, -7 * mm}, 2 * mm);
  cruor_probe_def probe = cruor_probe_def_default();
  probe.name = "all", probe.kind = CRUOR_PROBE_VOLUME, probe.shape = cruor_shape_sphere({}, 0.1);
  const cruor_handle irrigation = world.add(jet), gutter = world.add(drain), all = world.add(probe);
  world.step(0.2);

  const cruor_readings readings = world.take_readings();
  const View<cruor_ledger_row> ledger = world.ledger();
  ASSERT_STREQ(world.name(ledger[1].material), "saline");
  const auto particles_of = [&](cruor_handle entry) {
    return static_cast<uint64_t>(std::llround(reading_of(readings, entry).volume / particle));
  };
  EXPECT_EQ(readings.count, 6U);
  EXPECT_EQ(readings.eye, nullptr);
  EXPECT_NEAR(reading_of(readings, irrigation).volume, 0.08 * ml, 2 * particle);
  EXPECT_EQ(particles_of(world.find(CRUOR_KIND_SOURCE, "wound")), ledger[0].emitted);
  EXPECT_EQ(particles_of(world.find(CRUOR_KIND_TOOL, "sucker")),
            ledger[0].suctioned + ledger[1].suctioned);
  EXPECT_EQ(particles_of(gutter), ledger[0].drained + ledger[1].drained);
  const double present = particle * static_cast<double>(world.statistics().particles);
  EXPECT_DOUBLE_EQ(reading_of(readings, all).value, present);
  const double weight = present * 1060 * 9.81;
  EXPECT_NEAR(reading_of(readings, world.find(CRUOR_KIND_SOLID, "dish")).liquid.force.y, -weight,
              0.15 * weight);
}

TEST(Reading, CauteryLeavesClotsBurnsAndStains) {
  World world = World::parse(dish, {"fluids.0.volume=1mL", "sources=[]", "tools=[]"});
  const cruor_handle floor = world.find(CRUOR_KIND_SOLID, "dish");
  cruor_tool_def def = cruor_tool_def_default();
  def.name = "bovie", def.kind = CRUOR_TOOL_CAUTERY, def.position = {0, 0.5 * mm, 0}, def.power = 1;
  world.set_power(world.add(def), 60);
  world.stains();
  for (int k = 0; k < 30; ++k) world.step(frame);

  const cruor_surface blood = world.surfaces()[0];
  EXPECT_STREQ(world.name(blood.materials[0]), "blood");
  EXPECT_GT(std::ranges::max(View(blood.clot, blood.vertex_count)), 0.1);
  EXPECT_EQ(std::ranges::max(View(blood.indices, 3 * blood.triangle_count)),
            blood.vertex_count - 1);
  cruor_surface_options plain = cruor_surface_options_default();
  plain.attributes = false, plain.subdivision = 2;
  const cruor_surface finer = world.surfaces(&plain)[0];
  EXPECT_EQ(finer.clot, nullptr);
  EXPECT_EQ(finer.triangle_count, 4 * blood.triangle_count);

  ASSERT_FALSE(world.burns().empty());
  EXPECT_EQ(world.burns()[0].solid, floor);
  EXPECT_LT(gap(world.burns()[0].position, {}), 8 * mm);
  const cruor_stains stains = world.stains();
  ASSERT_GT(stains.lasting_count, 0U);
  EXPECT_EQ(stains.lasting[0].solid, floor);
}

TEST(Reading, APictureNamesWhatItShows) {
  World world = World::parse(dish, {"tools=[]"});
  cruor_camera_def def = cruor_camera_def_default();
  def.name = "above", def.position = {0, 30 * mm, 0}, def.target = {}, def.up = {0, 0, 1};
  def.width = 32, def.height = 16, def.supersampling = 1, def.depth = def.mask = true;
  const cruor_handle camera = world.add(def);
  world.aim(camera, {0, 38 * mm, 0}, {});

  const cruor_picture picture = world.render()[0];
  const int middle = 8 * picture.width + 16;
  EXPECT_EQ(picture.camera, camera);
  EXPECT_STREQ(world.name(picture.objects[picture.mask[middle]]), "blood");
  EXPECT_NEAR(picture.depth[middle], 30 * mm, 1.5 * mm);
  EXPECT_GT(picture.rgb[3 * middle], picture.rgb[3 * middle + 2]);
}

TEST(Reading, ATissueTellsItsMeshVesselsAndVolumes) {
  World world = with_every_field();
  const cruor_handle lump = world.find(CRUOR_KIND_TISSUE, "lump");
  const cruor_operation operation = world.operation();
  ASSERT_EQ(operation.tissue_count, 1U);
  const cruor_tissue_reading& tissue = operation.tissues[0];
  EXPECT_EQ(tissue.tissue, lump);
  ASSERT_EQ(tissue.region_count, 2U);
  EXPECT_NEAR(tissue.regions[0].initial + tissue.regions[1].initial, 1 * ml, 0.05 * ml);
  EXPECT_EQ(operation.tumour_left, tissue.regions[1].left);

  const cruor_solid_mesh mesh = world.mesh(lump);
  ASSERT_EQ(mesh.vessel_count, 1U);
  EXPECT_NEAR(mesh.vessels[0].path[0].y, 8 * mm, 1 * mm);
  EXPECT_FALSE(mesh.tags[mesh.mesh.vertex_count - 1].cut);
  cruor_entry_remove(world.get(), world.find(CRUOR_KIND_SOURCE, "lump_ooze"));
  EXPECT_THAT(cruor_last_error(), HasSubstr("is a part of \"lump\""));
}

TEST(Reading, AnEyeTellsItsPressureAndMargins) {
  World world = World::parse(R"({"spacing": "2 mm", "eye": {"fill": 0.8,
    "breaks": [{"name": "high", "clock": 12, "distance": "18 mm"},
               {"name": "low", "clock": 6, "distance": "18 mm"}]}})");
  const cruor_eye_reading* eye = world.take_readings().eye;
  ASSERT_NE(eye, nullptr);
  EXPECT_NEAR(eye->pressure, 16 * 133.3, 10);
  EXPECT_NEAR(eye->fill, 0.8, 0.02);
  ASSERT_EQ(eye->break_count, 2U);
  EXPECT_GT(eye->breaks[0].margin, 0);
  EXPECT_LT(eye->breaks[1].margin, 0);
}

TEST(Haptics, AChannelFeelsDragAndOutlivesItsWorld) {
  cruor_haptic_options options = cruor_haptic_options_default();
  options.gain = 1e4, options.force_limit = 0.5;
  Haptics haptics = [&] {
    World world = World::parse(dish, {"tools.sucker.activation=0"});
    Haptics opened = world.haptics(world.find(CRUOR_KIND_TOOL, "sucker"), &options);
    world.add(ball("shifts_the_indices", {0, 30 * mm, 5 * mm}));
    world.step(0.05);
    return opened;
  }();
  const cruor_pose tip{{3 * mm, 5 * mm, 0}, unturned};
  EXPECT_NEAR(haptics.query(tip, {5, 0, 0}).force.x, -0.5, 0.01);
  EXPECT_EQ(haptics.query({{0.5, 0, 0}, unturned}, {5, 0, 0}).force.x, 0);
}

TEST(Haptics, AChannelGoesSlackWhenItsToolIsRemoved) {
  World world = World::parse(dish);
  const cruor_handle sucker = world.find(CRUOR_KIND_TOOL, "sucker");
  Haptics haptics = world.haptics(sucker);
  const cruor_pose tip = world.pose(sucker);
  world.step(0.05);
  EXPECT_LT(haptics.query(tip, {1, 0, 0}).force.x, 0);
  world.remove(sucker);
  EXPECT_EQ(haptics.query(tip, {1, 0, 0}).force.x, 0);
}

TEST(Snapshots, GoOnWithTheSameBitsFromMemoryOrAFile) {
  World world = World::parse(dish);
  const cruor_handle wound = world.find(CRUOR_KIND_SOURCE, "wound");
  world.step(0.05);
  const Snapshot snapshot = world.snapshot();
  const std::string file = testing::TempDir() + "Schnappschuß.cruor";
  snapshot.save(file.c_str());
  world.step(0.05);
  const uint64_t hash = world.hash();

  const std::string_view bytes = snapshot.encode();
  for (const Snapshot& again : {Snapshot::load(file.c_str()), Snapshot::decode(bytes)}) {
    World resumed = World::resume(again);
    resumed.step(0.05);
    EXPECT_EQ(resumed.hash(), hash);
  }
  std::filesystem::remove(file);
  EXPECT_THROW(Snapshot::decode(bytes.substr(0, bytes.size() - 1)), Error);

  const cruor_handle later = world.add(ball("later", {0, 30 * mm, 5 * mm}));
  world.restore(snapshot);
  world.step(0.05);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_STREQ(world.name(wound), "wound");
  EXPECT_EQ(cruor_entry_remove(world.get(), later), CRUOR_BAD_HANDLE);
}

}  // namespace
}  // namespace cruor
