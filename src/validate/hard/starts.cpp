// Starts that would make a liquid burst.

#include "math/random.hpp"
#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

/// With no gravity and no tension, nothing should move it.
WorldDefinition weightless(WorldDefinition world) {
  world.gravity = {};
  world.materials = {{"water", 1000, 1e-3}};
  return world;
}

double buried(const World& world) {
  return count_of(world, [&](const Particle& particle) {
    for (std::size_t solid = 0; solid < world.definition().solids.size(); ++solid) {
      if (!(world.nearest_point(solid, particle.position).distance > 0)) return true;
    }
    return false;
  });
}

Result stays_still(World& world, double limit) {
  const Curve curve = follow(world, 0.1, 0.02, "top speed", [&] { return top_speed(world); });
  return {{under("top speed, m/s", highest(curve), limit), none("inside a solid", buried(world))},
          {},
          {curve}};
}

Result ball_in_block(const Trial& trial) {
  World world =
      trial.start(weightless({.solids = {{.name = "ball", .shape = Sphere{at(14, 16, 15), 5 * mm}}},
                              .fluids = {{"water", Box{{}, splat(30 * mm)}}}}));
  return stays_still(world, 0.02);
}

Result overlapping_solids(const Trial& trial) {
  WorldDefinition definition = weightless(tank_of("water", 24 * mm, 16 * mm));
  for (const Shape& shape :
       {Shape{Sphere{at(0, 5, 0), 6 * mm}}, Shape{Box{at(-2, -1, -9), at(9.3, 6.6, 1)}},
        Shape{Cylinder{at(-13, 2, -3), at(4, 12, 5), 2.2 * mm}},
        Shape{Capsule{at(3, 3, 3), at(8, 19, -4), 1.7 * mm}},
        Shape{mesh_of(Sphere{at(-5, 4, 6), 5 * mm})}}) {
    definition.solids.push_back({.name = std::to_string(definition.solids.size()), .shape = shape});
  }
  World world = trial.start(definition);
  return stays_still(world, 0.02);
}

/// A rod, a mesh and a thin plate each land in the pool from nowhere.
Result jumping_tools(const Trial& trial) {
  Result result;
  double fastest = 0, inside = 0, lost = 0;
  for (const Shape& shape : {Shape{Capsule{at(0, 30, 0), at(2, 60, 0), 4 * mm}},
                             Shape{mesh_of(Sphere{at(0, 31, 0), 5 * mm})},
                             Shape{Box{at(-6, 25, -0.1), at(6, 45, 0.1)}}}) {
    for (const bool is_blood : {false, true}) {
      WorldDefinition definition = tank_of(is_blood ? "blood" : "water", 20 * mm, 14 * mm);
      if (!is_blood) definition = weightless(definition);
      definition.tools = {{.name = "tool", .shape = shape}};
      World world = trial.start(definition);
      world.advance(0.02);
      world.teleport_solid(1, {{}, at(0, -24, 0)});
      result.measured.push_back(follow(world, 0.05, 0.002, is_blood ? "blood" : "weightless",
                                       [&] { return top_speed(world); }));
      fastest = worse(fastest, highest(result.measured.back()));
      inside += buried(world);
      lost += static_cast<double>(world.ledger()[0].initial - world.ledger()[0].present);
    }
  }
  result.checks = {under("top speed, m/s", fastest, 0.5), none("inside a solid", inside),
                   none("lost", lost)};
  return result;
}

/// Each is moved by up to 0.3 spacings along each axis, and every hundredth is given twice. It has
/// settled if it keeps under a twentieth of the speed of a fall through its depth.
Result jittered(const Trial& trial) {
  constexpr int across = 14, layers = 10;
  const double s = trial.spacing, depth = layers * s;
  WorldDefinition definition = tank_of("water", across * s, 0);
  std::get<Box>(definition.solids[0].shape).max.y = 10 * depth;
  definition.materials = {{"water", 1000, 1e-3, 0.072}};
  World world = trial.start(definition);
  std::vector<Vec3d> positions;
  for (int k = 0; k < square(across) * layers; ++k) {
    const Vec3d cell = cast<double>(Vec3<int>{k % across, k / square(across), k / across % across});
    const Vec3d jitter = cast<double>(noise_vector(1, k));
    const Vec3d corner{0.5 - 0.5 * across, 0.5, 0.5 - 0.5 * across};
    positions.insert(positions.end(), k % 100 == 37 ? 2 : 1, s * (corner + cell + 0.3 * jitter));
  }
  world.add_particles("water", positions);
  double top = 0;
  const Curve curve = follow(world, 0.5, 0.005, "rms speed", [&] {
    const Particles water = world.particles();
    for (const Particle& particle : water) top = worse(top, particle.position.y);
    return rms_speed(water) / mm;
  });
  const Particles water = world.particles();
  const double paired = count_of(world, [&](const Particle& one) {
    return std::ranges::count_if(water, [&](const Particle& other) {
             return length(other.position - one.position) < 0.3 * s;
           }) > 1;
  });
  return {
      {under("highest, spacings over it", (top - depth) / s, 2),
       under("rms speed at 0.5 s, mm/s", curve.points.back().y, 0.05 * sqrt(2 * g * depth) / mm),
       within("depth, mm", 2 * centroid(water).y / mm, 1.01 * depth / mm, 0.02),
       none("still in pairs", paired)},
      {},
      {curve}};
}

}  // namespace

std::vector<Case> hard_start_cases() {
  const char* time = "time, s";
  return {{"hard/start/ball", {1.7 * mm, 1 * mm}, time, "m/s", ball_in_block},
          {"hard/start/overlaps", {1.7 * mm, 1 * mm}, time, "m/s", overlapping_solids},
          {"hard/start/jump", {1.7 * mm, 1 * mm}, time, "m/s", jumping_tools},
          {"hard/start/jitter", {2 * mm, 1 * mm}, time, "mm/s", jittered}};
}

}  // namespace cruor::validate
