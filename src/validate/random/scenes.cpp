#include "validate/random/scenes.hpp"

#include <fmt/core.h>

#include "math/random.hpp"
#include "validate/hard/kit.hpp"
#include "world/presets.hpp"

namespace cruor::validate {
namespace {

/// No expression below throws twice, but in braces, where the order is fixed.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * (noise(seed_, thrown_++) + 1.0) / 2;
  }
  /// Each decade is as likely as the next.
  double scale(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double odds) { return between(0, 1) < odds; }
  Vec3d vector(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  /// Often along an axis, where faces are flush and lattices line up.
  Vec3d direction() {
    if (chance(0.6)) return unit(vector(-1, 1));
    Vec3d axis{};
    const int along = below(6);
    axis[along / 2] = along % 2 == 0 ? 1 : -1;
    return axis;
  }

 private:
  std::uint64_t seed_, thrown_ = 0;
};

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : dice_(seed) {}

  RandomScene generate() {
    world_.spacing = s_;
    world_.seed = dice_.below(1000);
    world_.solver.pressure = dice_.chance(0.5) ? PressureMethod::pcisph : PressureMethod::dfsph;
    if (dice_.chance(0.3)) world_.gravity = dice_.direction();
    world_.gravity = (dice_.chance(0.1)   ? 0
                      : dice_.chance(0.2) ? dice_.scale(1, 100)
                                          : g) *
                     unit(world_.gravity);
    tick_ = min(0.02, 0.2 * sqrt(s_ / (length(world_.gravity) + 1e-9)));
    for (int left = std::array{1, 1, 1, 2, 2, 3}[dice_.below(6)]; left > 0; --left) add_material();
    duration_ = dice_.between(60, 160) * tick_;
    world_.domain = {-3.0 * half_, 3.0 * half_};

    add_container();
    for (int left = dice_.below(5); left > 0; --left) add_obstacle();
    for (int left = dice_.below(5) - 2; left > 0; --left) add_tool();
    for (int left = dice_.below(4) - 1; left > 0; --left) add_source();
    if (world_.sources.empty() || dice_.chance(0.8)) add_fluids();
    if (dice_.chance(0.15)) world_.drains = {{"drain", body()}};
    return {world_, duration_, tick_, drive_, 2 * length(half_)};
  }

 private:
  std::string name(const char* kind) { return fmt::format("{}_{}", kind, named_++); }
  std::string material() {
    return world_.materials[dice_.below(std::ssize(world_.materials))].name;
  }
  Vec3d point() {
    const Vec3d share = dice_.vector(-0.8, 0.8);
    return {share.x * half_.x, share.y * half_.y, share.z * half_.z};
  }
  double speed() {
    const double drawn = dice_.scale(0.03, 1.5) * s_ / tick_;
    drive_ = max(drive_, drawn);
    return drawn;
  }

  void add_material() {
    const std::vector<std::string> presets = preset_names();
    MaterialDefinition liquid =
        find_preset(presets[dice_.below(std::ssize(presets))]).value_or(MaterialDefinition{});
    if (dice_.chance(0.5)) {
      liquid = {.density = dice_.chance(0.5) ? dice_.scale(700, 2000) : dice_.scale(70, 14000),
                .viscosity = dice_.chance(0.1) ? 0 : dice_.scale(1e-4, 1e3),
                .surface_tension = dice_.chance(0.3) ? 0 : dice_.scale(1e-3, 0.5)};
      if (dice_.chance(0.1)) liquid.shape_constraint = dice_.between(0.2, 1);
    }
    liquid.name = name("liquid");
    const double tension = liquid.surface_tension + 1e-12;
    const double modulus = 2000 * std::pow(1 - liquid.shape_constraint.value_or(1), 4) + 1e-12;
    tick_ = min(tick_, min(2 * sqrt(liquid.density * std::pow(s_, 3) / (2 * pi * tension)),
                           0.4 * s_ * sqrt(liquid.density / modulus)));
    world_.materials.push_back(liquid);
  }

  /// To and fro within `range`, perhaps turning so that its rim is as fast.
  std::vector<MotionKey> motion(double range, double radius) {
    const double pace = speed(), turning = dice_.chance(0.5) ? pace / radius : 0;
    const Vec3d axis = dice_.direction();
    std::vector<MotionKey> keys;
    for (MotionKey key; key.time < duration_ && keys.size() < 6; keys.push_back(key)) {
      const Vec3d next = dice_.vector(-range, range);
      key.time += length(next - key.translate) / pace;
      key.translate = next;
      key.rotate = {axis, turning * key.time};
    }
    return keys;
  }

  void add_solid(const char* kind, const Shape& shape) {
    world_.solids.push_back(
        {.name = name(kind),
         .shape = shape,
         .slip = dice_.chance(0.2),
         .contact_angle = dice_.chance(0.5) ? pi / 2 : dice_.between(0.3, 2.9)});
  }

  void add_container() {
    const double radius = (half_.x + half_.z) / 2;
    const Vec3d end = half_.y * dice_.direction();
    const std::vector<Shape> shapes{Box{-half_, half_},
                                    Box{-half_, half_},
                                    Sphere{{}, 1.15 * radius},
                                    Cylinder{-end, end, radius},
                                    Capsule{-0.5 * end, 0.5 * end, radius},
                                    Plane{{0, -half_.y, 0}, {0, 1, 0}}};
    Shape shape = shapes[dice_.below(static_cast<int>(shapes.size()))];
    const bool holds = !std::holds_alternative<Plane>(shape);
    if (holds && dice_.chance(0.35)) shape = mesh_of(shape, 4 * (2 + dice_.below(3)));
    add_solid(holds ? "container" : "floor", shape);
    world_.solids[0].hollow = holds;
    if (holds && dice_.chance(0.25)) world_.solids[0].motion = motion(3 * s_, radius);
  }

  /// A closed shape, which may be far thinner than a particle.
  Shape body() {
    const Vec3d center = point(), axis = dice_.direction();
    const Vec3d arm = dice_.between(1, 6) * s_ * axis;
    const double radius = dice_.scale(0.3, 3) * s_;
    Vec3d half = s_ * dice_.vector(0.7, 4);
    if (const int thin = dice_.below(5); thin < 3) half[thin] = dice_.scale(0.02, 0.4) * s_;
    const std::vector<Shape> shapes{
        Box{center - half, center + half}, Box{center - half, center + half},
        Sphere{center, max(radius, 0.6 * s_)}, Cylinder{center - arm, center + arm, radius},
        Capsule{center - arm, center + arm, radius}};
    const Shape& shape = shapes[dice_.below(static_cast<int>(shapes.size()))];
    return dice_.chance(0.3) ? mesh_of(shape, 8) : shape;
  }

  void add_obstacle() {
    if (dice_.chance(0.3)) {
      // The widest part the container in two.
      const Vec3d center = point(), normal = dice_.direction();
      const Vec3d edge = dice_.scale(2, 16) * s_ * perpendicular(normal);
      add_solid("sheet", sheet(center, edge, cross(normal, edge)));
    } else {
      add_solid("solid", body());
    }
    SolidDefinition& solid = world_.solids.back();
    if (dice_.chance(0.3)) solid.motion = motion(4 * s_, length(bounds_of(solid.shape).size()) / 2);
  }

  void add_tool() {
    const std::array kinds{ToolKind::probe, ToolKind::suction, ToolKind::irrigation,
                           ToolKind::cautery};
    ToolDefinition tool{.name = name("tool"),
                        .kind = kinds[dice_.below(s_ < 5 * mm ? 4 : 3)],
                        .position = point(),
                        .direction = dice_.direction(),
                        .diameter = dice_.scale(0.7, 4) * s_,
                        .length = 20 * s_};
    if (tool.kind == ToolKind::cautery) tool.power = dice_.scale(0.1, 100);
    if (tool.kind == ToolKind::irrigation) tool.material = material();
    if (tool.kind == ToolKind::irrigation || tool.kind == ToolKind::suction)
      set_flow(tool, 0.75 * tool.diameter.value_or(0));
    if (dice_.chance(0.6)) tool.motion = motion(4 * s_, 20 * s_);
    world_.tools.push_back(tool);
  }

  /// It stops after some hundreds of particles.
  template <class Entry>
  void set_flow(Entry& entry, double diameter) {
    const double flow = speed() * max(pi / 4 * square(diameter), square(s_));
    entry.flow_rate = flow;
    if (dice_.chance(0.3)) entry.start = dice_.between(0, duration_ / 2);
    entry.stop = entry.start + dice_.between(100, 700) * std::pow(s_, 3) / flow;
  }

  void add_source() {
    SourceDefinition source{.name = name("source"),
                            .material = material(),
                            .position = point(),
                            .diameter = dice_.scale(0.3, 4) * s_};
    if (dice_.chance(0.6)) source.on = world_.solids[dice_.below(std::ssize(world_.solids))].name;
    if (source.on.empty()) source.direction = dice_.direction();
    if (dice_.chance(0.3)) source.pulse = Pulse{min(20.0, 2 / duration_), dice_.between(0, 1)};
    set_flow(source, source.diameter.value_or(0));
    world_.sources.push_back(source);
  }

  /// Each takes what the ones before it have left, so the last may fill the container.
  void add_fluids() {
    for (const MaterialDefinition& liquid : world_.materials) {
      Box pool{-1.2 * half_, 1.2 * half_};
      if (dice_.chance(0.85) || !world_.solids[0].hollow) {
        const int axis = dice_.chance(0.7) ? 1 : 0;
        pool = {-half_, half_};
        pool.max[axis] *= dice_.between(-0.6, 0.7);
      }
      FluidDefinition fluid{liquid.name, pool};
      if (dice_.chance(0.3)) fluid.shape = Sphere{point(), dice_.between(1, 4.5) * s_};
      if (dice_.chance(0.25)) {
        const Vec3d heading = dice_.direction();
        fluid.velocity = speed() * heading;
      }
      world_.fluids.push_back(fluid);
    }
  }

  Dice dice_;
  double s_ = dice_.scale(0.1 * mm, 50 * mm);
  Vec3d half_ = s_ * dice_.vector(3, 6.5);
  WorldDefinition world_;
  double tick_ = 0, duration_ = 0, drive_ = 0;
  int named_ = 0;
};

}  // namespace

RandomScene random_scene(std::uint64_t seed, int attempt) {
  return Generator(scramble(seed) + attempt).generate();
}

}  // namespace cruor::validate
