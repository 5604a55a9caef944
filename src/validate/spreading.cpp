// A block of liquid spreads on a plate, held back by tension or by a shape constraint.

#include <fmt/core.h>

#include "validate/cases.hpp"

namespace cruor::validate {
namespace {

constexpr double side = 10 * mm;

/// The block stands on the y axis, `gap` above the plate.
WorldDefinition block_of(const MaterialDefinition& material, double gap = 0) {
  return {.domain = DomainDefinition{{-200 * side, -side, -200 * side},
                                     {200 * side, 20 * side, 200 * side}},
          .materials = {material},
          .solids = {{.name = "plate", .shape = Plane{}}},
          .fluids = {
              {material.name, Box{{-side / 2, gap, -side / 2}, {side / 2, gap + side, side / 2}}}}};
}

/// The second experiment of Xu et al. 2021. Its answer is an order: each figure is below the last.
Result splash(const Trial& trial) {
  constexpr double frame = 0.005, end = 0.8;
  Result result;
  double last_radius = 0, last_area = 0;
  for (const double tension : {0, 18, 72, 288}) {
    WorldDefinition definition = block_of({"water", 1000, 1e-3, tension / 1000}, 2 * mm);
    definition.fluids[0].velocity = {0, -0.4, 0};
    World world = trial.start(definition);
    Curve area{fmt::format("{:g} mN/m", tension)};
    const auto follow = [&](int frames, double interval) {
      for (int k = 0; k < frames; ++k) {
        world.advance(interval);
        area.points.push_back(
            {world.time(), covered_area(world.particles(), trial.spacing) / square(mm)});
      }
    };
    follow(10, frame);
    const double radius = radius_holding(world.particles(), 0.95) / mm;
    follow(20, (end - world.time()) / 20);
    if (tension > 0) {
      result.checks.push_back(under("early radius, " + area.label + ", mm", radius, last_radius));
      result.checks.push_back(
          under("final area, " + area.label + ", mm2", area.points.back().y, last_area));
    }
    last_radius = radius;
    last_area = area.points.back().y;
    result.measured.push_back(area);
  }
  return result;
}

struct Slump {
  Curve spread;   ///< the rms distance from the block's axis, in mm, against time
  double height;  ///< of the centroid at the end, in mm

  double final_spread() const { return spread.points.back().y; }
};

/// A block with no viscosity or tension collapses for 0.15 s, about three times its time of free
/// fall.
Slump slump(const Trial& trial, const char* label, std::optional<double> constraint,
            std::optional<double> time_step = {}) {
  WorldDefinition definition =
      block_of({.name = "block", .density = 1060, .shape_constraint = constraint});
  definition.solver.time_step = time_step;
  World world = trial.start(definition);
  Curve spread{label};
  for (int k = 0; k <= 15; ++k) {
    if (k > 0) world.advance(0.01);
    const Vec3d moments = variance(world.particles());
    spread.points.push_back({world.time(), sqrt(moments.x + moments.z) / mm});
  }
  return {spread, centroid(world.particles()).y / mm};
}

Result same_spread(const Slump& measured, const Slump& expected, double tolerance) {
  return {{within("spread, mm", measured.final_spread(), expected.final_spread(), tolerance)},
          {expected.spread},
          {measured.spread}};
}

Result constrained_liquid(const Trial& trial) {
  return same_spread(slump(trial, "w = 1", 1), slump(trial, "inviscid", {}), 0.02);
}

Result constrained_solid(const Trial& trial) {
  const Slump block = slump(trial, "w = 0", 0);
  const Point start = block.spread.points.front(), end = block.spread.points.back();
  return {{within("spread, mm", end.y, start.y, 0.05),
           within("centroid's height, mm", block.height, side / 2 / mm, 0.05)},
          {{"rigid", {start, {end.x, start.y}}}},
          {block.spread}};
}

/// Both steps are well under the automatic one, so they are the steps taken.
Result constrained_step(const Trial& trial) {
  return same_spread(slump(trial, "steps of 0.25 ms", 0.8, 0.25e-3),
                     slump(trial, "steps of 0.5 ms", 0.8, 0.5e-3), 0.1);
}

}  // namespace

std::vector<Case> spreading_cases() {
  constexpr std::array spacings{side / 10, side / 14};
  return {{"splash", spacings, "time, s", "covered area, mm2", splash},
          {"shape_constraint/liquid", spacings, "time, s", "spread, mm", constrained_liquid},
          {"shape_constraint/solid", spacings, "time, s", "spread, mm", constrained_solid},
          {"shape_constraint/step", spacings, "time, s", "spread, mm", constrained_step}};
}

}  // namespace cruor::validate
