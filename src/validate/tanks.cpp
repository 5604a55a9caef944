// Liquid under gravity, at scales where tension matters little.

#include <algorithm>

#include "validate/cases.hpp"

namespace cruor::validate {
namespace {

constexpr double density = 1000;
constexpr double column_base = 57.15 * mm;

MaterialDefinition water_without_tension() { return {"water", density, 1e-3}; }

Result pool(const Trial& trial) {
  constexpr double side = 30 * mm, half = side / 2, weight = density * g;
  World world = trial.start(
      {.materials = {water_without_tension()},
       .solids = {{.name = "tank", .shape = Box{{}, {side, 2 * side, side}}, .hollow = true}},
       .fluids = {{"water", Box{{}, splat(side)}}},
       .probes = {{.name = "floor", .position = Vec3d{half, 0, half}},
                  {.name = "wall", .position = Vec3d{0, 12 * mm, half}},
                  {.name = "middle", .position = splat(half)},
                  {.name = "air", .position = Vec3d{half, 40 * mm, half}},
                  {.name = "level", .kind = ProbeKind::level, .position = Vec3d{half, mm, half}}}});
  const Readings readings = read_after(world, 1.5, 0.5);
  const Particles water = world.particles();
  const double speed =
      mean_of(water, [](const Particle& each) { return length(cast<double>(each.velocity)); });
  Result result{
      {within("level, mm", readings.probes[4] / mm, side / mm, 0.02),
       within("centroid's height, mm", centroid(water).y / mm, half / mm, 0.02),
       within("weight, N", -readings.solids[0].force.y, weight * side * side * side, 0.01),
       under("mean speed, mm/s", speed / mm, 10),
       under("mean compression, %", 100 * world.statistics().mean_compression, 0.1)},
      {{"hydrostatic", {{0, weight * side}, {side / mm, 0}, {40, 0}}}},
      {{"probes"}}};
  for (std::size_t k = 0; k < 4; ++k) {
    const ProbeDefinition& probe = world.definition().probes[k];
    const double y = probe.position.value_or(Vec3d{}).y;
    result.checks.push_back(within(probe.name + " pressure, Pa", readings.probes[k],
                                   weight * max(side - y, 0.0), 0.03));
    result.measured[0].points.push_back({y / mm, readings.probes[k]});
  }
  return result;
}

/// Martin and Moyce 1952, Phil. Trans. R. Soc. A 244:312, as digitised in PySPH: the front of a
/// column of base a and height 2a, as Z = x / a against T = t sqrt(2g / a).
Result surge(const Trial& trial) {
  const Curve experiment{"Martin and Moyce 1952",
                         {{0.832, 1.217},
                          {1.219, 1.474},
                          {1.997, 2.292},
                          {2.547, 2.995},
                          {3.345, 4.134},
                          {4.034, 4.944},
                          {4.418, 5.881},
                          {5.091, 6.980},
                          {5.685, 7.945},
                          {6.306, 8.966},
                          {6.822, 9.986},
                          {7.439, 10.963},
                          {8.031, 11.977},
                          {8.633, 13.005},
                          {9.237, 13.970}}};
  constexpr double base = column_base, gate_delay = 0.2;  // in T: their gate took time to lift
  const double width = 6 * trial.spacing;
  World world = trial.start({.domain = DomainDefinition{{-10 * mm, -10 * mm, 0},
                                                        {20 * base, 4 * base, width},
                                                        {false, false, true}},
                             .materials = {water_without_tension()},
                             .solids = {{.name = "floor", .shape = Plane{}},
                                        {.name = "back", .shape = Plane{{}, {1, 0, 0}}}},
                             .fluids = {{"water", Box{{}, {base, 2 * base, width}}}}});
  Curve measured{"front"};
  double error = 0;
  for (const auto& [time, expected] : experiment.points) {
    world.advance((time - gate_delay) / sqrt(2 * g / base) - world.time());
    double front = 0;
    for (const Particle& particle : world.particles()) {
      front = max(front, (particle.position.x + trial.spacing / 2) / base);
    }
    measured.points.push_back({time, front});
    error += abs(front / expected - 1) / static_cast<double>(experiment.points.size());
  }
  return {{under("mean error of the front, %", 100 * error, 10)}, {experiment}, {measured}};
}

/// Equal columns collapse from the two ends of a tank.
Result oil_and_water(const Trial& trial) {
  constexpr double span = 108 * mm, base = 36 * mm, height = 72 * mm, width = 24 * mm;
  constexpr double duration = 6, layer = height * base / span;
  World world = trial.start(
      {.materials = {{"oil", 850, 0.03, 0.03}},
       .interfaces = {{.between = {"oil", "water"}, .tension = 0.03}},
       .solids = {{.name = "tank", .shape = Box{{}, {span, 2 * height, width}}, .hollow = true}},
       .fluids = {{"oil", Box{{}, {base, height, width}}},
                  {"water", Box{{span - base, 0, 0}, {span, height, width}}}}});
  std::vector<Curve> measured{{"oil"}, {"water"}};
  Particles liquid;
  for (int k = 0; k <= 60; ++k) {
    if (k > 0) world.advance(duration / 60);
    liquid = world.particles();
    for (const int material : {0, 1}) {
      measured[material].points.push_back(
          {world.time(), centroid(of_material(liquid, material)).y / mm});
    }
  }
  const auto level = [](const char* label, double y) {
    return Curve{label, {{0, y / mm}, {duration, y / mm}}};
  };
  // The volumes are equal, so as much oil is in its own layer as water is.
  return {{at_least("each in its own layer, %", 100 * share_at_bottom(liquid, 1), 98)},
          {level("upper layer", 1.5 * layer), level("lower layer", 0.5 * layer)},
          measured};
}

}  // namespace

std::vector<Case> tank_cases() {
  // The pool's second spacing does not divide its tank.
  return {{"pool", {2 * mm, 1.7 * mm}, "height, mm", "pressure, Pa", pool},
          {"surge", {column_base / 20, column_base / 28}, "t sqrt(2g / a)", "front / a", surge},
          {"oil_and_water", {4 * mm, 3 * mm}, "time, s", "centroid's height, mm", oil_and_water}};
}

}  // namespace cruor::validate
