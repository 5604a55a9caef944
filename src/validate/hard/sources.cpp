// Sources that stop and start, are buried, move, or go on for a long time.

#include <fmt/core.h>

#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

/// Twice the speed at the peak of its pulse, with what tension adds as drops merge.
double burst_limit(const World& world) {
  const SourceDefinition& source = world.definition().sources[0];
  const double spacing = world.definition().spacing;
  const double area = max(pi / 4 * square(source.diameter.value_or(0)), square(spacing));
  const double peak = source.flow_rate.value_or(0) * (1 + source.pulse.value_or(Pulse{}).amplitude);
  return 2 * (peak / area + capillary_speed(spacing));
}

Result flows(World& world, double duration, double volume) {
  const Curve curve = follow(world, duration, 0.005, "top speed", [&] { return top_speed(world); });
  return {{within("volume, mL", world.take_readings().source_volumes[0] / ml, volume / ml, 0.01),
           under("top speed, m/s", highest(curve), burst_limit(world)), keeps_its_volume(world)},
          {},
          {curve}};
}

/// Three beats, two seconds of nothing, and three more.
Result pulses(const Trial& trial) {
  WorldDefinition definition = tank_of("blood", 20 * mm, 0);
  definition.sources = {wound("tank", 2 * mm, 0.4 * ml)};
  definition.sources[0].pulse = Pulse{1.2, 0.8};
  definition.sources[0].activation = {{2.5, 1}, {2.500001, 0}, {4.5, 0}, {4.500001, 1}};
  World world = trial.start(definition);
  return flows(world, 7, 5 * 0.4 * ml);
}

Result submerged(const Trial& trial) {
  constexpr double side = 14 * mm, depth = 30 * mm, flow = 1 * ml;
  WorldDefinition definition = tank_of("blood", side, depth);
  definition.sources = {wound("tank", 2 * mm, flow)};
  World world = trial.start(definition);
  Result result = flows(world, 1, flow);
  result.checks.push_back(within("depth, mm", 2 * centroid(world.particles()).y / mm,
                                 (depth + flow / square(side)) / mm, 0.01));
  return result;
}

/// The triangle swings and tilts. A particle should first be seen beside the wound.
Result carried(const Trial& trial) {
  constexpr double flow = 0.5 * ml, frame = 0.001;
  const auto triangle = std::make_shared<TriangleMesh>(
      TriangleMesh{{at(-12, 0, -8), at(12, 0, -8), at(0, 0, 14)}, {{0, 2, 1}}});
  World world = trial.start({.solids = {{.name = "flap",
                                         .shape = Mesh{triangle},
                                         .motion = {{0.3, at(40, 10, 0), {{0, 0, 1}, 1}},
                                                    {0.7, at(-20, 0, 30), {{1, 0, 0}, -2}},
                                                    {1, {}}}}},
                             .sources = {wound("flap", 2 * mm, flow)}});
  std::uint64_t known = 0;
  double behind = 0;
  const Curve curve = follow(world, 1, frame, "newborn", [&] {
    double farthest = 0;
    for (const Particle& particle : world.particles()) {
      if (particle.id < known) continue;
      const Vec3d local = world.solid_pose(0).to_local(particle.position);
      farthest = worse(farthest, length(local));
      behind += local.y > 0 ? 0 : 1;
    }
    known = world.ledger()[0].emitted;
    return farthest / mm;
  });
  return {{within("volume, mL", world.take_readings().source_volumes[0] / ml, flow / ml, 0.01),
           under("farthest birth, mm", highest(curve), 1 + 1.5 * trial.spacing / mm),
           none("born behind it", behind)},
          {},
          {curve}};
}

/// Wells of a few dozen particles, which a source renews many times a second as they overflow.
Result puddles(const Trial& trial) {
  const double s = trial.spacing;
  Result result;
  for (const auto& [diameter, speed] : {Point{1, 0.1}, {1, 0.5}, {2, 0.1}, {2, 0.4}, {3, 1}}) {
    WorldDefinition definition = tank_of("blood", 4 * s, 3 * s);
    definition.domain = DomainDefinition{s * Vec3d{-3, -1, -3}, s * Vec3d{3, 4, 3}};
    definition.sources = {
        wound("tank", diameter * s, speed * max(pi / 4 * square(diameter), 1.0) * square(s))};
    World world = trial.start(definition);
    const std::string label = fmt::format("{} wide at {} m/s", diameter, speed);
    const Result one = flows(world, 1, definition.sources[0].flow_rate.value_or(0));
    for (Check check : one.checks) {
      check.quantity = fmt::format("{}, {}: {}", diameter, speed, check.quantity);
      result.checks.push_back(check);
    }
    result.measured.push_back({label, one.measured[0].points});
  }
  return result;
}

/// Ten minutes of blood through a basin, out by suction and over a weir.
Result long_run(const Trial& trial) {
  constexpr double flow = 2 * ml, minute = 60;
  WorldDefinition definition = tank_of("blood", 18 * mm, 9 * mm);
  definition.sources = {wound("tank", 4 * mm, flow)};
  definition.tools = {{.name = "sucker",
                       .kind = ToolKind::suction,
                       .position = at(5, 5, 5),
                       .flow_rate = flow / 2}};
  definition.drains = {{"weir", Box{at(-10, 10, -10), at(-4, 40, 10)}}};
  World world = trial.start(definition);
  std::vector<std::uint32_t> before;
  std::uint64_t known = 0;
  double unbalanced = 0, repeated = 0, work = 0;
  Curve memory{"memory"}, cost{"work"};
  for (int second = 1; second <= 10 * minute; ++second) {
    world.advance(1);
    const LedgerRow row = world.ledger()[0];
    unbalanced += balances(row) ? 0 : 1;
    std::vector<std::uint32_t> ids;
    for (const Particle& particle : world.particles()) ids.push_back(particle.id);
    std::ranges::sort(ids);
    for (std::size_t k = 0; k < ids.size(); ++k) {
      const bool came_back = ids[k] < known && !std::ranges::binary_search(before, ids[k]);
      repeated += (second > 1 && came_back) || (k > 0 && ids[k] == ids[k - 1]) ? 1 : 0;
    }
    before = ids, known = row.initial + row.emitted;
    if (second % 60 != 0) continue;
    memory.points.push_back({world.time(), static_cast<double>(world.statistics().memory)});
    cost.points.push_back({world.time(), work_of(world) - work});
    work = work_of(world);
  }
  for (Curve* curve : {&memory, &cost}) {
    const double first = curve->points[0].y;
    for (Point& point : curve->points) point.y /= first;
  }
  return {{within("volume, mL", world.take_readings().source_volumes[0] / ml, 1200, 1e-4),
           under("most memory, over the first", highest(memory), 1.01),
           under("last work, over the first", cost.points.back().y, 1.1),
           none("seconds out of balance", unbalanced), none("ids repeated", repeated)},
          {},
          {memory, cost}};
}

/// A tank fills from a tap, is tipped into a drain, stands empty, and fills again.
Result refilled(const Trial& trial) {
  constexpr double side = 14 * mm, flow = 4 * ml;
  WorldDefinition definition = tank_of("water", side, 0);
  definition.solids[0].shape = Box{at(-7, -40, -7), at(7, 40, 7)};
  definition.solids.push_back(
      {.name = "floor",
       .shape = Plane{},
       .motion = {{1.2, {}}, {1.4, at(0, -39, 0)}, {2, at(0, -39, 0)}, {2.1, {}}}});
  definition.drains = {{"drain", Box{at(-8, -41, -8), at(8, -10, 8)}}};
  definition.sources = {
      {.name = "tap",
       .material = "water",
       .position = at(0, 16, 0),
       .diameter = 5 * mm,
       .flow_rate = flow,
       .activation = {{0.5, 1}, {0.500001, 0}, {2.5, 0}, {2.500001, 1}, {3, 1}, {3.000001, 0}}}};
  World world = trial.start(definition);
  const auto depth = [&] {
    return world.particles().empty() ? 0 : 2 * centroid(world.particles()).y / mm;
  };
  const Curve first = follow(world, 1.2, 0.1, "first", depth);
  world.advance(1);
  const auto left = static_cast<double>(world.particles().size());
  double triangles = 0;
  for (const SurfaceMesh& mesh : world.surfaces())
    triangles += static_cast<double>(mesh.triangles.size());
  const Curve second = follow(world, 1.5, 0.1, "second", depth);
  return {{none("left when drained", left), none("triangles then", triangles),
           within("depth again, mm", second.points.back().y, first.points.back().y, 0.01)},
          {},
          {first, second}};
}

}  // namespace

std::vector<Case> hard_source_cases() {
  const char *time = "time, s", *speed = "top speed, m/s";
  return {{"hard/source/pulses", {1.3 * mm, 1 * mm}, time, speed, pulses},
          {"hard/source/submerged", {1.5 * mm, 1 * mm}, time, speed, submerged},
          {"hard/source/carried", {1 * mm, 0.7 * mm}, time, "mm from the wound", carried},
          {"hard/source/puddle", {1 * mm, 0.5 * mm}, time, speed, puddles},
          {"hard/long_run", {3 * mm, 2 * mm}, time, "over the first minute's", long_run},
          {"hard/empty", {1.4 * mm, 1 * mm}, time, "depth, mm", refilled}};
}

}  // namespace cruor::validate
