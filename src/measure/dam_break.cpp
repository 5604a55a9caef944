#include "measure/dam_break.hpp"

#include <cmath>

namespace cruor {

WorldDefinition dam_break(double particles) {
  WorldDefinition world;
  world.spacing = 0.05;
  const double side = max(std::round(std::cbrt(particles / 0.8)), 1.0);
  const double depth = max(std::round(particles / square(side)), 1.0);
  const Vec3d block = world.spacing * Vec3d{side, side, depth};
  world.materials = {{.name = "liquid", .density = 1000, .viscosity = 10}};
  world.solids = {{.name = "tank",
                   .shape = Box{{}, {3 * block.x, 1.5 * block.y, block.z}},
                   .hollow = true,
                   .slip = true}};
  world.fluids = {{.material = "liquid", .shape = Box{{}, block}}};
  return world;
}

}  // namespace cruor
