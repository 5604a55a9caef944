// Drops that tension shapes: sitting on a plate, ringing, and rising.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "validate/cases.hpp"
#include "validate/exact.hpp"

namespace cruor::validate {
namespace {

constexpr double sessile_volume = 0.2e-6;

/// The mean height of the surface around the drop's axis, in mm.
Curve measured_outline(const Particles& drop, double spacing) {
  constexpr int bearings = 8;
  const Vec3d axis = centroid(drop);
  Curve outline{"upper surface"};
  for (int ring = 0; ring == 0 || outline.points.back().y > 0; ++ring) {
    const double radius = ring * spacing / 2;
    double sum = 0;
    for (int k = 0; k < bearings; ++k) {
      const double bearing = 2 * pi * k / bearings;
      sum += surface_height(drop, spacing, axis.x + radius * std::cos(bearing),
                            axis.z + radius * std::sin(bearing));
    }
    outline.points.push_back({radius / mm, sum / bearings / mm});
  }
  return outline;
}

Result sessile(const Trial& trial, double angle, const Shape& start, double tolerance) {
  constexpr int samples = 10;  // over one second
  World world =
      trial.start({.solids = {{.name = "plate", .shape = Plane{}, .contact_angle = angle}},
                   .fluids = {{.material = "blood", .shape = start}}});
  world.advance(1.5);
  const Vec3d settled = centroid(world.particles());
  double height = 0, speed = 0;
  Particles drop;
  Vec3d axis{};
  for (int k = 0; k < samples; ++k) {
    world.advance(1.0 / samples);
    drop = world.particles();
    axis = centroid(drop);
    height += surface_height(drop, trial.spacing, axis.x, axis.z) / samples;
    speed += rms_speed(drop) / samples;
  }
  const double drift = std::hypot(axis.x - settled.x, axis.z - settled.z);

  const MaterialDefinition& blood = world.definition().materials[0];
  const double capillary_length = sqrt(blood.surface_tension / (blood.density * g));
  const std::vector<Point> exact =
      sessile_outline(sessile_volume / (mm * mm * mm), capillary_length / mm, angle);
  return {{within("height, mm", height / mm, exact[0].y, tolerance),
           under("rms speed, mm/s", speed / mm, 3),
           under("drift in 1 s, spacings", drift / trial.spacing, 0.5)},
          {{"Young-Laplace", exact}},
          {measured_outline(drop, trial.spacing)}};
}

/// Rayleigh 1879: the slowest mode has an angular frequency of sqrt(8 tension / (density R^3)).
Result ringing(const Trial& trial) {
  constexpr int periods = 3, samples = 24;  // in each
  World world = trial.start(
      {.gravity = {}, .fluids = {{.material = "water", .shape = spheroid(3.5 * mm, 1.15)}}});
  const MaterialDefinition& water = world.definition().materials[0];
  const double volume = static_cast<double>(world.ledger()[0].present) * std::pow(trial.spacing, 3);
  const double period = sqrt(3 * pi * water.density * volume / (8 * water.surface_tension));

  Curve measured{"drop"}, exact{"Rayleigh, undamped"};
  for (int k = 0; k <= periods * samples; ++k) {
    if (k > 0) world.advance(period / samples);
    const Vec3d spread = variance(world.particles());
    measured.points.push_back(
        {world.time() / mm, std::log(2 * spread.y / (spread.x + spread.z)) / 2});
    exact.points.push_back(
        {world.time() / mm, measured.points[0].y * std::cos(2 * pi * k / samples)});
  }
  // A fit finds some period even in a drop that only creeps, so it must also swing past round.
  const double rebound = -std::ranges::min(measured.points, {}, &Point::y).y / measured.points[0].y;
  return {{within("period, ms", fitted_period(measured.points, period / mm), period / mm, 0.05),
           at_least("rebound, share of start", rebound, 0.25)},
          {exact},
          {measured}};
}

/// Adelsberger et al. 2014, case 1, computed with NaSt3D; the points are those that Lethe carries.
Result rising(const Trial& trial) {
  const Curve reference{"Adelsberger et al. 2014",
                        {{0, 0},
                         {0.1, 0.101940},
                         {0.2, 0.181919},
                         {0.3, 0.244814},
                         {0.4, 0.291699},
                         {0.5, 0.323660},
                         {0.6, 0.343144},
                         {0.7, 0.353524},
                         {0.8, 0.357827},
                         {0.885, 0.358702},
                         {1.005, 0.357656},
                         {1.1, 0.355860},
                         {1.2, 0.353639}}};
  // Their 24.5 N/m is past a scene's limit. Dividing every mass alike leaves the motion the same.
  constexpr double lighter = 5;
  const Box box{{}, {1, 2, 1}};
  World world = trial.start(
      {.gravity = {0, -0.98, 0},
       .materials = {{.name = "drop", .density = 100 / lighter, .viscosity = 1 / lighter},
                     {.name = "outer", .density = 1000 / lighter, .viscosity = 10 / lighter}},
       .interfaces = {{.between = {"drop", "outer"}, .tension = 24.5 / lighter}},
       .solids = {{.name = "box", .shape = box, .hollow = true}},
       .fluids = {{"drop", Sphere{{0.5, 0.5, 0.5}, 0.25}}, {"outer", box}}});
  Curve measured{"drop", {{0, 0}}};
  for (int k = 0; k < 24; ++k) {
    world.advance(0.05);
    measured.points.push_back({world.time(), mean_velocity(of_material(world.particles(), 0)).y});
  }
  const auto peak = [](const Curve& curve) {
    return std::ranges::max(curve.points, {}, &Point::y).y;
  };
  return {
      {within("peak speed, m/s", peak(measured), peak(reference), 0.1)}, {reference}, {measured}};
}

}  // namespace

std::vector<Case> drop_cases() {
  const double side = std::cbrt(sessile_volume), film = 1 * mm;
  const std::pair<std::string, Shape> starts[] = {
      {"hemisphere", Sphere{{}, std::cbrt(1.5 * sessile_volume / pi)}},
      {"cube", Box{{}, splat(side)}},
      {"puddle", Cylinder{{}, {0, film, 0}, sqrt(sessile_volume / (pi * film))}}};
  std::vector<Case> cases;
  for (const int degrees : {30, 60, 90, 120}) {
    // A drop needs three layers of particles or more, and the flattest is 1.26 mm high.
    const std::array spacings =
        degrees == 30 ? std::array{0.4 * mm, 0.3 * mm} : std::array{0.5 * mm, 0.4 * mm};
    for (const auto& start : starts) {
      const double tolerance = start.first == "hemisphere" && degrees >= 90 ? 0.05 : 0.1;
      cases.push_back({fmt::format("sessile/{}/{}", degrees, start.first), spacings, "radius, mm",
                       "height, mm", [=](const Trial& trial) {
                         return sessile(trial, degrees * pi / 180, start.second, tolerance);
                       }});
    }
  }
  cases.push_back({"ringing_drop", {0.5 * mm, 0.35 * mm}, "time, ms", "log aspect ratio", ringing});
  cases.push_back({"rising_drop", {1.0 / 24, 1.0 / 32}, "time, s", "speed, m/s", rising});
  return cases;
}

}  // namespace cruor::validate
