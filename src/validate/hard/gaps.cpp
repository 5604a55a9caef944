// Liquid that is driven where there is little room, or none.

#include <fmt/core.h>

#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

/// A run in which nothing should move at three times `speed`, with what tension adds. The steps may
/// be a quarter of those that so much speed would take, which is as far as the tolerance cuts them.
void strain(Result& result, World& world, const std::string& label, double duration, double speed) {
  Pace pace;
  double fastest = 0;
  Curve curve{label};
  for (int frame = 0; frame < 20; ++frame) {
    curve.points.push_back({world.time() + duration / 20, 0});
    world.advance(duration / 20, [&] {
      curve.points.back().y = worse(curve.points.back().y, top_speed(world));
      return true;
    });
    fastest = worse(fastest, curve.points.back().y);
    if (frame % 4 == 3) pace.note(world);
  }
  const double spacing = world.definition().spacing;
  const double expected = speed + capillary_speed(spacing);
  result.checks.push_back(under(label + ": top speed, m/s", fastest, 3 * expected));
  result.checks.push_back(
      under(label + ": most steps a ms", pace.most() * mm, 12 * expected / spacing * mm));
  result.measured.push_back(curve);
}

double emitted(const World& world) { return static_cast<double>(world.ledger()[0].emitted); }

/// In particles, with what it says that it held back.
double accounted(World& world) {
  return emitted(world) +
         world.take_readings().blockages[0].withheld / std::pow(world.definition().spacing, 3);
}

/// Blood enters through the foot of an upright slot, and spills over its top.
Result slots(const Trial& trial) {
  constexpr double duration = 0.6, speed = 0.15;
  const double s = trial.spacing;
  Result result;
  for (const double width : {1, 2, 4}) {
    const double flow = speed * 4 * width * square(s);
    WorldDefinition definition{
        .domain = DomainDefinition{s * Vec3d{-8, -1, -8}, s * Vec3d{8, 24, 8}},
        .solids = {{.name = "slot",
                    .shape = Box{s * Vec3d{-width / 2, 0, -6}, s * Vec3d{width / 2, 60, 6}},
                    .hollow = true}},
        .sources = {wound("slot", 4 * s, flow)}};
    World world = trial.start(definition);
    const std::string label = fmt::format("{} wide", width);
    strain(result, world, label, duration, speed);
    result.checks.push_back(
        within(label + ": particles", emitted(world), flow * duration / std::pow(s, 3), 0.01));
    result.checks.push_back(keeps_its_volume(world));
  }
  return result;
}

/// A flat tip comes down on a bleeding wound under a film of blood, and stays pressed into the
/// tissue. The film leaves its rim at the tip's speed times its radius, over twice the last layer.
Result pressed_wound(const Trial& trial) {
  constexpr double speed = 0.03, radius = 5 * mm, flow = 0.3 * ml;
  Result result;
  for (const bool is_mesh : {false, true}) {
    const Cylinder tip{at(0, 5, 0), at(0, 30, 0), radius};
    WorldDefinition definition = tank_of("blood", 20 * mm, 3 * mm);
    std::get<Box>(definition.solids[0].shape).min.y = -10 * mm;
    definition.solids.push_back({.name = "tissue", .shape = Plane{}});
    if (is_mesh) definition.solids[1].shape = sheet({}, at(15, 0, 0), at(0, 0, 15));
    definition.sources = {wound("tissue", 2 * mm, flow)};
    definition.tools = {{.name = "swab",
                         .shape = is_mesh ? Shape{mesh_of(tip)} : Shape{tip},
                         .motion = {{6 * mm / speed, at(0, -6, 0)}}}};
    World world = trial.start(definition);
    const std::string label = is_mesh ? "meshes" : "shapes";
    strain(result, world, label, 0.4, speed * radius / (2 * trial.spacing));
    const bool says_so = world.take_readings().blockages[0].now != Blocked::no;
    result.checks.push_back(at_least(label + ": says it is blocked", says_so ? 1 : 0, 1));
    result.checks.push_back(
        none(label + ": through the tissue",
             count_of(world, [](const Particle& each) { return each.position.y < 0; })));
  }
  return result;
}

/// Runs a source for twice as long as a chamber of `room` particles takes to fill.
void overfill(Result& result, World& world, const std::string& label, double room, double speed) {
  const WorldDefinition& definition = world.definition();
  const double rate = definition.sources[0].flow_rate.value_or(0) / std::pow(definition.spacing, 3);
  strain(result, world, label, 2 * room / rate, speed);
  result.checks.push_back(
      within(label + ": holds", static_cast<double>(world.statistics().particles), room, 0.03));
  result.checks.push_back(within(label + ": given or withheld", accounted(world), 2 * room, 0.01));
}

/// A closed chamber, which starts full or empty, or is a mesh, or a slot with no way out.
Result sealed_chambers(const Trial& trial) {
  constexpr double speed = 0.2;
  const double s = trial.spacing, flow = speed * pi * square(1.5 * s);
  const Box box{s * Vec3d{-5, 0, -4}, s * Vec3d{5, 9, 4}};
  const Box slot{s * Vec3d{-1, 0, -8}, s * Vec3d{1, 12, 8}};
  const Sphere ball{{0, 5.5 * s, 0}, 5.5 * s};
  struct Chamber {
    const char* label;
    Shape shape;
    double room;
  };
  Result result;
  for (const auto& [label, shape, room] :
       {Chamber{"full", box, 720},
        {"empty", box, 720},
        {"slot", slot, 384},
        {"mesh", mesh_of(ball, 32), 0.984 * 4 * pi / 3 * std::pow(5.5, 3)}}) {
    WorldDefinition definition{.solids = {{.name = "chamber", .shape = shape, .hollow = true}},
                               .sources = {wound("chamber", 3 * s, flow)}};
    if (result.checks.empty()) definition.fluids = {{"blood", box}};
    World world = trial.start(definition);
    overfill(result, world, label, room, speed);
  }
  return result;
}

/// A chamber under a pool, whose lid leaves a crack too narrow for a particle, or just wide enough.
Result cracks(const Trial& trial) {
  constexpr double speed = 0.1, duration = 0.4;
  const double s = trial.spacing, flow = speed * pi * square(1.5 * s);
  Result result;
  for (const double crack : {0.1, 0.4, 0.7}) {
    WorldDefinition definition = tank_of("blood", 10 * s, 10 * s);
    definition.solids.push_back(
        {.name = "lid", .shape = Box{s * Vec3d{-9, 6, -9}, s * Vec3d{5 - crack, 7, 9}}});
    definition.sources = {wound("tank", 3 * s, flow)};
    World world = trial.start(definition);
    const std::string label = fmt::format("{} wide", crack);
    strain(result, world, label, duration, flow / (10 * max(crack, 0.4) * square(s)));
    result.checks.push_back(within(
        label + ": under the lid",
        count_of(world, [&](const Particle& each) { return each.position.y < 6 * s; }), 600, 0.03));
    result.checks.push_back(within(label + ": given or withheld", accounted(world),
                                   flow * duration / std::pow(s, 3), 0.01));
  }
  return result;
}

/// A full chamber whose only way out is a square hole, which must pass all that a source gives.
Result nozzles(const Trial& trial) {
  constexpr double speed = 0.1, duration = 0.2;
  const double s = trial.spacing, flow = speed * pi * square(2 * s);
  Result result;
  for (const double hole : {2.0, 3.0}) {
    WorldDefinition definition = tank_of("blood", 12 * s, 10 * s);
    definition.drains = {{"drain", Box{s * Vec3d{-7, 11.5, -7}, s * Vec3d{7, 40, 7}}}};
    for (const int axis : {0, 2}) {
      Box part{s * Vec3d{-9, 10, -9}, s * Vec3d{9, 11, 9}};
      part.max[axis] = (6 - hole) * s;
      definition.solids.push_back({.name = fmt::format("lid_{}", axis), .shape = part});
    }
    definition.sources = {wound("tank", 4 * s, flow)};
    World world = trial.start(definition);
    const std::string label = fmt::format("{} wide", hole);
    strain(result, world, label, duration, flow / square(hole * s));
    result.checks.push_back(
        within(label + ": particles", emitted(world), flow * duration / std::pow(s, 3), 0.01));
    result.checks.push_back(keeps_its_volume(world));
  }
  return result;
}

}  // namespace

std::vector<Case> hard_gap_cases() {
  const char *time = "time, s", *speed = "top speed, m/s";
  return {{"hard/gap/slot", {1 * mm, 0.5 * mm}, time, speed, slots},
          {"hard/gap/press", {1 * mm, 0.7 * mm}, time, speed, pressed_wound},
          {"hard/gap/sealed", {1 * mm, 0.5 * mm}, time, speed, sealed_chambers},
          {"hard/gap/nozzle", {1 * mm, 0.5 * mm}, time, speed, nozzles},
          {"hard/gap/crack", {1 * mm, 0.5 * mm}, time, speed, cracks}};
}

}  // namespace cruor::validate
