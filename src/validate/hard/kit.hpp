#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "geometry/tessellate.hpp"
#include "validate/cases.hpp"

// What the hard cases are made of, and how they are followed.
namespace cruor::validate {

inline constexpr double ml = 1e-6, host_frame = 1.0 / 60;

inline Vec3d at(double x, double y, double z) { return mm * Vec3d{x, y, z}; }

inline Mesh mesh_of(const Shape& shape, std::uint32_t segments = 16) {
  return {std::make_shared<TriangleMesh>(tessellate(shape, {}, {}, segments))};
}

/// An open parallelogram, from its centre to the middles of two edges.
inline Mesh sheet(Vec3d center, Vec3d u, Vec3d v) {
  return {std::make_shared<TriangleMesh>(TriangleMesh{
      {center - u - v, center + u - v, center + u + v, center - u + v}, {{0, 1, 2}, {0, 3, 2}}})};
}

/// Liquid of a depth in a square tank, whose floor has its centre at the origin.
inline WorldDefinition tank_of(const std::string& material, double side, double depth) {
  const Vec3d corner{-side / 2, 0, -side / 2};
  WorldDefinition world{.solids = {{.name = "tank",
                                    .shape = Box{corner, {side / 2, 2 * depth + side, side / 2}},
                                    .hollow = true}}};
  if (depth > 0) world.fluids = {{material, Box{corner, {side / 2, depth, side / 2}}}};
  return world;
}

/// It bleeds on a solid, at the origin.
inline SourceDefinition wound(const std::string& on, double diameter, double flow) {
  return {.name = "wound",
          .material = "blood",
          .position = Vec3d{},
          .on = on,
          .diameter = diameter,
          .flow_rate = flow};
}

/// The speed at which tension draws back a sheet of blood one particle thick (Taylor and Culick).
inline double capillary_speed(double spacing) { return sqrt(2 * 0.056 / (1060 * spacing)); }

/// Advances frame by frame, and gives `value()` after each against the time.
template <class Value>
Curve follow(World& world, double duration, double frame, std::string label, Value value) {
  Curve curve{std::move(label)};
  for (long left = std::lround(duration / frame); left > 0; --left) {
    world.advance(frame);
    curve.points.push_back({world.time(), static_cast<double>(value())});
  }
  return curve;
}

/// The greater of two, or NaN if either is.
inline double worse(double a, double b) { return std::isnan(b) || b > a ? b : a; }

inline double highest(const Curve& curve) {
  double top = -huge;
  for (const Point& point : curve.points) top = worse(top, point.y);
  return top;
}

inline double top_speed(const World& world) {
  double top = 0;
  for (const Particle& particle : world.particles()) top = worse(top, length(particle.velocity));
  return top;
}

template <class Test>
double count_of(const World& world, Test test) {
  return static_cast<double>(std::ranges::count_if(world.particles(), test));
}

inline Check none(std::string what, double count) { return within(std::move(what), count, 0, 0); }

inline Check keeps_its_volume(const World& world) {
  return under("mean compression, %", 100 * world.statistics().mean_compression,
               100 * world.definition().solver.density_tolerance);
}

/// Solver iterations so far, each counted once for every particle. Time would say the same, but not
/// twice alike. The rest of a step costs about as much as six of them.
inline double work_of(const World& world) {
  const Statistics statistics = world.statistics();
  return static_cast<double>(statistics.particle_steps) * (statistics.mean_pressure_iterations + 6);
}

/// The most steps that were tried in any one stretch between calls, for each second of it.
class Pace {
 public:
  void note(const World& world) {
    const Statistics now = world.statistics();
    const std::uint64_t tried = now.steps + now.retries;
    most_ = max(most_, static_cast<double>(tried - tried_) / (world.time() - time_));
    tried_ = tried, time_ = world.time();
  }
  double most() const { return most_; }

 private:
  std::uint64_t tried_ = 0;
  double time_ = 0, most_ = 0;
};

}  // namespace cruor::validate
