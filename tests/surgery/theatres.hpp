#pragma once

#include "core/scenes.hpp"

namespace cruor::testing {

inline constexpr double ml = 1e-6, mmhg = 133.322387415;

/// A floor at y = 0, from which liquid escapes 15 mm out.
inline WorldDefinition bed(double spacing = 1) {
  WorldDefinition world = empty_world(spacing);
  world.domain = {at(-15, -5, -15), at(15, 30, 15)};
  world.solids = {{.name = "tissue", .shape = Plane{}, .contact_angle = pi / 3}};
  return world;
}

inline SourceDefinition wound(double diameter, double pressure_mmhg, double resistance = 0) {
  return {.name = "wound",
          .material = "blood",
          .position = Vec3d{},
          .on = "tissue",
          .diameter = diameter * mm,
          .pressure = pressure_mmhg * mmhg,
          .resistance = resistance * mmhg * 60 / ml};
}

inline ToolDefinition sucker(Vec3d tip, double flow) {
  return {.name = "sucker", .kind = ToolKind::suction, .position = tip, .flow_rate = flow};
}

inline ToolDefinition cautery(Vec3d tip, double power = 30) {
  return {.name = "cautery", .kind = ToolKind::cautery, .position = tip, .power = power};
}

/// What the first source gives in the next `span`, in m3/s.
inline double flow_over(World& world, double span) {
  const double before = world.take_readings().source_volumes[0];
  world.advance(span);
  return (world.take_readings().source_volumes[0] - before) / span;
}

}  // namespace cruor::testing
