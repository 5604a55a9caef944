// What is far away should cost a pool nothing, and take nothing from its accuracy.

#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

constexpr double side = 12 * mm, depth = 8 * mm;

/// A pool of blood with a probe in it, whose floor has its centre at a point.
WorldDefinition probed_pool(Vec3d center = {}) {
  WorldDefinition world = tank_of("blood", side, depth);
  for (Shape* shape : {&world.solids[0].shape, &world.fluids[0].shape})
    *shape = Box{std::get<Box>(*shape).min + center, std::get<Box>(*shape).max + center};
  world.tools = {{.name = "probe", .position = center + at(2, 4, 0)}};
  world.probes = {{.name = "level", .kind = ProbeKind::level, .position = center + at(-3, 1, 0)}};
  return world;
}

/// Runs two worlds side by side, and compares them over the last tenth of the time.
Result compared(World& world, World& plain, double duration, double floor = 0) {
  const Curve curve = follow(world, 0.9 * duration, duration / 10, "work", [&] {
    plain.advance(duration / 10);
    return work_of(world) / work_of(plain);
  });
  const Readings own = read_after(world, duration / 100, duration / 10);
  const Readings other = read_after(plain, duration / 100, duration / 10);
  return {{under("work, over that without", work_of(world) / work_of(plain), 1.25),
           within("level, mm", (own.probes[0] - floor) / mm, other.probes[0] / mm, 0.02),
           within("weight, mN", -1e3 * (own.solids[0].force + own.solids.back().force).y,
                  -1e3 * (other.solids[0].force + other.solids.back().force).y, 0.01)},
          {},
          {curve}};
}

/// It is drawn out gently in both worlds. In one it then goes a metre away, at 5 m/s.
Result absent_tool(const Trial& trial) {
  WorldDefinition definition = probed_pool();
  const Vec3d clear = at(0, 40, 0);
  definition.tools[0].motion = {{0.4, clear}, {1, clear}, {1.4, {}}};
  World plain = trial.start(definition);
  definition.tools[0].motion = {
      {0.4, clear}, {0.6, at(1000, 40, 0)}, {0.8, at(1000, 40, 0)}, {1, clear}, {1.4, {}}};
  World world = trial.start(definition);
  return compared(world, plain, 2);
}

/// It falls past the pool, which stands on a floor, and on through a domain 500 m deep.
Result falling_drop(const Trial& trial) {
  constexpr double duration = 10;
  WorldDefinition definition = probed_pool();
  definition.domain = DomainDefinition{{-1, -520, -1}, {1, 1, 1}};
  definition.solids[0].shape = mesh_of(definition.solids[0].shape);
  auto open = *std::get<Mesh>(definition.solids[0].shape).surface;
  std::erase_if(open.triangles, [&](const auto& corners) {
    return std::ranges::all_of(corners, [&](std::uint32_t k) { return open.vertices[k].y > 0; });
  });
  definition.solids[0] = {.name = "dish", .shape = Mesh{std::make_shared<TriangleMesh>(open)}};
  World plain = trial.start(definition);
  definition.fluids.push_back({"blood", Sphere{at(20, 0, 0), 2 * mm}});
  World world = trial.start(definition);
  Result result = compared(world, plain, duration);
  Particles drop = world.particles();
  std::erase_if(drop, [](const Particle& each) { return each.position.y > -1; });
  result.checks.push_back(
      within("fall, m", -centroid(drop).y, g * square(world.time()) / 2, 0.001));
  const Vec3d spread = variance(drop);
  // That of a ball with the same moment. Each particle's own cube adds to it.
  const double moment = spread.x + spread.y + spread.z + square(trial.spacing) / 4;
  result.checks.push_back(within("its radius, mm", sqrt(moment / 0.6) / mm, 2, 0.15));
  return result;
}

Result far_origin(const Trial& trial) {
  const Vec3d far{120, 100, -125};
  World world = trial.start(probed_pool(far)), plain = trial.start(probed_pool());
  return compared(world, plain, 1, far.y);
}

}  // namespace

std::vector<Case> hard_far_cases() {
  const char *time = "time, s", *work = "work, over that without";
  return {{"hard/far/tool", {1.3 * mm, 1 * mm}, time, work, absent_tool},
          {"hard/far/drop", {1.3 * mm, 1 * mm}, time, work, falling_drop},
          {"hard/far/origin", {1 * mm, 0.7 * mm}, time, work, far_origin}};
}

}  // namespace cruor::validate
