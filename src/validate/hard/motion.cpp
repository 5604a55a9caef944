// Liquid at the ends of the ranges of size, speed, thickness and patience.

#include <fmt/core.h>

#include "validate/energy.hpp"
#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

/// A block of 20^3 particles of water falls 10 spacings in a tank twice as wide.
Result dropped_block(const Trial& trial) {
  const double s = trial.spacing, fall = sqrt(20 * s / g);
  WorldDefinition definition = tank_of("water", 40 * s, 20 * s);
  definition.fluids[0].shape = Box{s * Vec3d{-10, 10, -10}, s * Vec3d{10, 30, 10}};
  World world = trial.start(definition);
  const auto energy = [&] {
    return bulk_energy(world.definition(), world.particles(), {}) + surface_energy(world).net;
  };
  const double first = energy();
  double least = 1, rise = 0;
  const Curve curve = follow(world, 5 * fall, fall / 8, "energy", [&] {
    const double share = energy() / first;
    rise = worse(rise, share - least);
    least = min(least, share);
    return share;
  });
  return {
      {under("greatest rise of energy, %", 100 * rise, 2), keeps_its_volume(world)}, {}, {curve}};
}

Result impact(const Trial& trial) {
  constexpr double height = 100 * mm, diameter = 5 * mm, speed = 0.3;
  World world = trial.start({.domain = DomainDefinition{at(-30, -5, -30), at(30, 110, 30)},
                             .solids = {{.name = "plate", .shape = Plane{}}},
                             .sources = {{.name = "tap",
                                          .material = "water",
                                          .position = Vec3d{0, height, 0},
                                          .diameter = diameter,
                                          .flow_rate = speed * pi / 4 * square(diameter)}}});
  const double limit = 2 * sqrt(2 * g * height);
  std::vector<std::uint32_t> fast;
  const Curve curve = follow(world, 0.5, 0.002, "top speed", [&] {
    for (const Particle& particle : world.particles()) {
      if (!(length(particle.velocity) < limit)) fast.push_back(particle.id);
    }
    return top_speed(world);
  });
  std::ranges::sort(fast);
  const auto ever = static_cast<double>(std::unique(fast.begin(), fast.end()) - fast.begin());
  return {{at_least("never over twice the fall, %",
                    100 * (1 - ever / static_cast<double>(world.ledger()[0].emitted)), 99.9),
           keeps_its_volume(world)},
          {{"twice the free fall", {{0, limit}, {0.5, limit}}}},
          {curve}};
}

/// A 6 mm cube slumps on a plate. What is compared is the farthest that it has spread by each time,
/// as tension draws a thin liquid back.
Result viscosities(const Trial& trial) {
  constexpr double side = 6 * mm;
  Result result;
  double fastest = 0, reversals = 0;
  for (const double viscosity : {0.001, 0.01, 0.1, 1.0, 10.0, 100.0}) {
    World world = trial.start({.materials = {{"liquid", 1000, viscosity, 0.03}},
                               .solids = {{.name = "plate", .shape = Plane{}}},
                               .fluids = {{"liquid", Box{at(-3, 0, -3), at(3, 6, 3)}}}});
    double farthest = 0;
    const Curve curve = follow(world, 0.25, host_frame, fmt::format("{} Pa s", viscosity), [&] {
      fastest = worse(fastest, top_speed(world));
      const Vec3d spread = variance(world.particles());
      return farthest = worse(farthest, sqrt(spread.x + spread.z) / mm);
    });
    for (std::size_t k = 0; k < curve.points.size() && !result.measured.empty(); ++k)
      reversals += curve.points[k].y < result.measured.back().points[k].y ? 0 : 1;
    result.measured.push_back(curve);
  }
  result.checks = {none("frames where thicker is ahead", reversals),
                   under("top speed, m/s", fastest, 2 * sqrt(2 * g * side))};
  return result;
}

Result still_volume(const Trial& trial) {
  constexpr double side = 30 * mm, weight = 1000 * g * 27 * ml;
  WorldDefinition definition = tank_of("water", side, side);
  definition.probes = {{.name = "level", .kind = ProbeKind::level, .position = at(0, 1, 0)},
                       {.name = "gauge", .position = Vec3d{}}};
  // A floor of its own, so that no wall can carry the weight in its place.
  std::get<Box>(definition.solids[0].shape).min.y = -side;
  definition.solids.push_back({.name = "floor", .shape = Plane{}});
  World world = trial.start(definition);
  Readings readings;
  const Curve curve = follow(world, 10, 1, "level", [&] {
    readings = world.take_readings();
    return readings.probes[0] / mm;
  });
  return {{within("depth, mm", readings.probes[0] / mm, side / mm, 0.02),
           within("on the floor, N", -readings.solids[1].force.y, weight, 0.01),
           within("pressure there, Pa", readings.probes[1], weight / square(side), 0.03),
           keeps_its_volume(world)},
          {{"exact", {{0, side / mm}, {10, side / mm}}}},
          {curve}};
}

/// Stokes's law, times Haberman and Sayre's factor for the wall of the tube.
Result driven_ball(const Trial& trial) {
  const Cylinder tube{at(-25, 0, 0), at(25, 0, 0), 20 * mm};
  World world = trial.start({.materials = {{"syrup", 1000, 1}},
                             .solids = {{.name = "tube", .shape = tube, .hollow = true}},
                             .fluids = {{"syrup", tube}},
                             .tools = {{.name = "ball",
                                        .shape = Sphere{at(-5, 0, 0), 2 * mm},
                                        .motion = {{1, at(20, 0, 0)}}}}});
  constexpr double drag = 1.26 * 6 * pi * 2 * mm * 20;
  read_after(world, 0.05, 0.05);
  double sum = 0;
  const Curve curve = follow(world, 0.4, 0.02, "drag", [&] {
    const double now = -1e3 * world.take_readings().solids[1].force.x;
    sum += now / 20;
    return now;
  });
  return {{within("drag, mN", sum, drag, 0.15)}, {{"Stokes", {{0, drag}, {0.5, drag}}}}, {curve}};
}

}  // namespace

std::vector<Case> hard_motion_cases() {
  const char* time = "time, s";
  return {{"hard/scale/large", {20 * mm, 2 * mm}, time, "energy, over the first", dropped_block},
          {"hard/scale/small", {0.5 * mm, 0.1 * mm}, time, "energy, over the first", dropped_block},
          {"hard/impact", {1 * mm, 0.7 * mm}, time, "m/s", impact},
          {"hard/viscosity", {0.75 * mm, 0.5 * mm}, time, "farthest spread, mm", viscosities},
          {"hard/volume", {3 * mm, 2 * mm}, time, "depth, mm", still_volume},
          {"hard/force", {1.25 * mm, 1 * mm}, time, "mN", driven_ball}};
}

}  // namespace cruor::validate
