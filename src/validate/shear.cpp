// Steady flows along x over a floor at y = 0, in a cell that is periodic in x and z.

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "validate/cases.hpp"
#include "world/presets.hpp"

namespace cruor::validate {
namespace {

/// A floor and, with a `lid_speed`, a lid at `depth` that slides along x. There is no liquid yet.
WorldDefinition cell(double width, double depth, std::optional<double> lid_speed) {
  constexpr double travel_time = 10;
  WorldDefinition definition{.gravity = {}};
  definition.domain = {{0, -depth, 0}, {width, 2 * depth, width}, {true, false, true}};
  definition.solids = {{.name = "floor", .shape = Plane{}}};
  if (!lid_speed) return definition;
  definition.solids.push_back({.name = "lid", .shape = Plane{{0, depth, 0}, {0, -1, 0}}});
  if (*lid_speed != 0)
    definition.solids[1].motion = {{travel_time, {*lid_speed * travel_time, 0, 0}}};
  return definition;
}

Box layer(double width, double bottom, double top) { return {{0, bottom, 0}, {width, top, width}}; }

/// The mean speed in each layer of particles against its height, in mm/s and mm.
Curve measured_profile(const World& world) {
  std::map<double, Particles> layers;
  for (const Particle& particle : world.particles()) {
    layers[std::floor(particle.position.y / world.definition().spacing)].push_back(particle);
  }
  Curve curve{"layers"};
  for (const auto& [index, particles] : layers) {
    curve.points.push_back({centroid(particles).y / mm, mean_velocity(particles).x / mm});
  }
  return curve;
}

/// Poiseuille's flow between plates, or Nusselt's film, which is the lower half of one.
Result driven(const Trial& trial, double viscosity, Vec3d gravity, bool has_lid) {
  constexpr double width = 8 * mm, depth = 10 * mm, density = 1000;
  WorldDefinition definition = cell(width, depth, has_lid ? std::optional(0.0) : std::nullopt);
  definition.gravity = gravity;
  definition.materials = {{"liquid", density, viscosity, 0.021}};
  definition.fluids = {{"liquid", layer(width, 0, depth)}};
  World world = trial.start(definition);

  const double gap = has_lid ? depth : 2 * depth, drive = density * gravity.x;
  const double slowest_decay = density * square(gap / pi) / viscosity;
  const Readings readings = read_after(world, 0.05 + 7 * slowest_decay, 0.05 + 5 * slowest_decay);
  Curve exact{"exact"};
  for (int k = 0; k <= 40; ++k) {
    const double y = depth * k / 40;
    exact.points.push_back({y / mm, drive * y * (gap - y) / (2 * viscosity) / mm});
  }
  return {{within("mean speed, mm/s", mean_velocity(world.particles()).x / mm,
                  drive * square(gap) / (12 * viscosity) / mm, 0.05),
           within("wall stress, Pa",
                  (readings.solids.front().force.x + readings.solids.back().force.x) /
                      (2 * square(width)),
                  drive * gap / 2, 0.02),
           under("particles escaped", static_cast<double>(world.ledger()[0].escaped), 1)},
          {exact},
          {measured_profile(world)}};
}

/// Couette flow as a viscometer: the viscosity is the walls' stress over the shear rate.
Result thinning(const Trial& trial) {
  constexpr double width = 0.8 * mm, gap = 1 * mm;
  MaterialDefinition blood = find_preset("blood").value_or(MaterialDefinition{});
  blood.surface_tension = 0;  // There is no surface, and tension would only shorten the step.
  const ShearThinning curve = blood.shear_thinning.value_or(ShearThinning{});
  const auto exact_at = [&](double rate) {
    const double left = std::pow(1 + std::pow(curve.time * rate, curve.a), (curve.n - 1) / curve.a);
    return 1000 * std::lerp(blood.viscosity, curve.rest_viscosity, left);
  };

  Result result{{}, {{"Carreau-Yasuda"}}, {{"from the walls"}}};
  for (int k = -10; k <= 30; ++k) {
    result.expected[0].points.push_back({0.1 * k, exact_at(std::pow(10, 0.1 * k))});
  }
  for (const double rate : {0.1, 1.0, 10.0, 100.0, 1000.0}) {
    WorldDefinition definition = cell(width, gap, rate * gap);
    definition.solver.time_step = 1e-3;
    definition.materials = {blood};
    definition.fluids = {{"blood", layer(width, 0, gap), {rate * gap / 2, 0, 0}}};
    World world = trial.start(definition);
    // Starting at the mean speed leaves out the slowest mode. The next decays in 8 ms at most.
    const std::vector<Wrench> walls = read_after(world, 0.06, 0.04).solids;
    const double measured =
        1000 * (walls[0].force.x - walls[1].force.x) / (2 * square(width) * rate);
    result.checks.push_back(
        within(fmt::format("viscosity at {:g}/s, mPa s", rate), measured, exact_at(rate), 0.1));
    result.measured[0].points.push_back({std::log10(rate), measured});
  }
  return result;
}

/// Couette flow of two equal layers, which bear the same stress.
Result layered(const Trial& trial) {
  constexpr double width = 4 * mm, depth = 5 * mm, speed = 100 * mm, thin = 0.1, thick = 100;
  WorldDefinition definition = cell(width, 2 * depth, speed);
  definition.materials = {{"thin", 1000, thin}, {"thick", 1000, thick}};
  definition.interfaces = {{.between = {"thin", "thick"}, .tension = 0.04}};
  definition.fluids = {{"thin", layer(width, 0, depth), {speed / 2, 0, 0}},
                       {"thick", layer(width, depth, 2 * depth), {speed, 0, 0}}};
  World world = trial.start(definition);
  const std::vector<Wrench> walls = read_after(world, 0.5, 0.2).solids;
  const double stress = speed / (depth / thin + depth / thick), between = stress * depth / thin;
  return {{within("floor stress, Pa", walls[0].force.x / square(width), stress, 0.1),
           within("lid stress, Pa", -walls[1].force.x / square(width), stress, 0.1),
           within("thin layer's speed, mm/s",
                  mean_velocity(of_material(world.particles(), 0)).x / mm, between / 2 / mm, 0.1)},
          {{"exact", {{0, 0}, {depth / mm, between / mm}, {2 * depth / mm, speed / mm}}}},
          {measured_profile(world)}};
}

}  // namespace

std::vector<Case> shear_cases() {
  std::vector<Case> cases;
  const auto add_driven = [&](double viscosity, Vec3d gravity, bool has_lid) {
    cases.push_back(
        {fmt::format("{}/{:g}", has_lid ? "plates" : "film", viscosity),
         {mm, mm / 1.5},
         "height, mm",
         "speed, mm/s",
         [=](const Trial& trial) { return driven(trial, viscosity, gravity, has_lid); }});
  };
  add_driven(0.1, {2, 0, 0}, true);
  for (const double viscosity : {1, 14}) add_driven(viscosity, {g, 0, 0}, true);
  const Vec3d on_slope{g * std::sin(pi / 6), -g * std::cos(pi / 6), 0};
  for (const double viscosity : {1, 14}) add_driven(viscosity, on_slope, false);
  cases.push_back({"blood_shear",
                   {0.1 * mm / 1.5, 0.05 * mm},
                   "log10 of the shear rate in 1/s",
                   "viscosity, mPa s",
                   thinning});
  cases.push_back(
      {"layered_shear", {0.5 * mm, 0.5 * mm / 1.5}, "height, mm", "speed, mm/s", layered});
  return cases;
}

}  // namespace cruor::validate
