// Walls with no thickness, struck hard or moved fast.

#include "validate/hard/kit.hpp"

namespace cruor::validate {
namespace {

/// Those that are outside the first solid, or have left the scene.
double spilt(const World& world) {
  const LedgerRow row = world.ledger()[0];
  return static_cast<double>(row.initial - row.present) +
         count_of(world, [&](const Particle& particle) {
           return !(world.nearest_point(0, particle.position).distance > 0);
         });
}

World half_full(const Trial& trial, const Shape& shape, double volume,
                std::vector<MotionKey> motion) {
  return trial.start(
      {.solids = {{.name = "cup", .shape = shape, .hollow = true, .motion = std::move(motion)}},
       .fluids = {{"water", shape, {}, volume / 2}}});
}

Result shaken_sphere(const Trial& trial) {
  constexpr double radius = 12 * mm, rate = 2 * pi * 7, amplitude = 2 * g / (rate * rate);
  std::vector<MotionKey> motion;
  for (int key = 1; key <= 2400; ++key) {
    const double time = key / 240.0;
    motion.push_back({time, amplitude * (1 - std::cos(rate * time)) * Vec3d{0.8, 0.6, 0}});
  }
  World world =
      half_full(trial, mesh_of(Sphere{{}, radius}, 24), 4 * pi / 3 * std::pow(radius, 3), motion);
  const Curve curve = follow(world, 10, 0.05, "outside", [&] { return spilt(world); });
  return {{none("ever outside", highest(curve)), keeps_its_volume(world)}, {}, {curve}};
}

/// It goes to and fro for six frames at each speed, as a host would move it, and then spins.
Result moved_cup(const Trial& trial) {
  const Cylinder cup{at(0, -8, 0), at(0, 8, 0), 8 * mm};
  Result result;
  for (const Shape& shape : {Shape{cup}, Shape{mesh_of(cup)}}) {
    World world = half_full(trial, shape, 1024 * pi * 1e-9, {});
    Curve& curve = result.measured.emplace_back(shape.index() == 2 ? "cylinder" : "mesh");
    Pose<double> pose;
    for (int frame = 0; frame < 36; ++frame) {
      const double stride = std::array{0.5, 2.0, 10.0, 0.0, 0.0, 10.0}[frame / 6];
      pose.translation += (frame % 6 < 3 ? stride : -stride) * trial.spacing * Vec3d{0.8, 0.6, 0};
      if (frame >= 18) pose.rotation = rotation_by({0.6, 0.6, 0.2}) * pose.rotation;
      world.move_solid(0, pose, host_frame);
      world.advance(host_frame);
      curve.points.push_back({world.time(), spilt(world)});
    }
    result.checks.push_back(none("lost from a " + curve.label, highest(curve)));
  }
  return result;
}

/// What lies behind the plate is compared with the same liquid when there is no jet.
Result jet_on_plate(const Trial& trial) {
  constexpr double speed = 2, duration = 0.06;
  const double half = 0.1 * trial.spacing;
  const Box plate{{-half, -30 * mm, -30 * mm}, {half, 30 * mm, 30 * mm}};
  Result result;
  double crossed = 0, felt = 0;
  for (const Shape& shape : {Shape{plate}, Shape{mesh_of(plate)}}) {
    WorldDefinition definition{
        .gravity = {},
        .domain = DomainDefinition{splat(-15 * mm), splat(15 * mm)},
        .materials = {{"behind", 1000, 1e-3, 0.072}, {"jet", 1000, 1e-3, 0.072}},
        .interfaces = {{.between = {"behind", "jet"}, .miscible = true}},
        .solids = {{.name = "plate", .shape = shape}},
        .fluids = {{"behind", Box{{half, -4 * mm, -4 * mm}, {half + 4 * mm, 4 * mm, 4 * mm}}}},
        .sources = {{.name = "jet",
                     .material = "jet",
                     .position = at(-8, 0, 0),
                     .diameter = 4 * mm,
                     .direction = Vec3d{1, 0, 0},
                     .flow_rate = speed * pi * square(2 * mm)}}};
    // Steps so short that both worlds take the same ones.
    definition.solver.time_step = 0.2 * trial.spacing / speed;
    World struck = trial.start(definition);
    definition.sources[0].activation = {{0, 0}};
    World alone = trial.start(definition);
    result.measured.push_back(follow(struck, duration, 0.005, "difference", [&] {
      alone.advance(0.005);
      crossed += count_of(struck, [](const Particle& each) {
        return (each.position.x > 0) != (each.material == 0);
      });
      return length(mean_velocity(of_material(struck.particles(), 0)) -
                    mean_velocity(alone.particles())) /
             mm;
    }));
    felt = worse(felt, highest(result.measured.back()));
  }
  result.checks = {none("crossed", crossed),
                   under("felt behind it, mm/s", felt, 1e-3 * speed / mm)};
  return result;
}

}  // namespace

std::vector<Case> hard_leak_cases() {
  const char* time = "time, s";
  return {{"hard/leak/shaken", {2 * mm, 1.3 * mm}, time, "particles", shaken_sphere},
          {"hard/leak/cup", {1.5 * mm, 1 * mm}, time, "particles", moved_cup},
          {"hard/leak/jet", {1 * mm, 0.7 * mm}, time, "mm/s", jet_on_plate}};
}

}  // namespace cruor::validate
