#pragma once

#include <cmath>
#include <memory>

#include "world/world.hpp"

// Small worlds for tests. Lengths given to these helpers are in millimetres.
namespace cruor::testing {

inline constexpr double mm = 1e-3, g = 9.81;

inline Vec3d at(double x, double y, double z) { return mm * Vec3d{x, y, z}; }
inline Box box(double x, double y, double z) { return {{}, at(x, y, z)}; }

inline WorldDefinition empty_world(double spacing, PressureMethod method = PressureMethod::pcisph) {
  WorldDefinition world;
  world.spacing = spacing * mm;
  world.solver.pressure = method;
  world.materials = {{.name = "liquid", .density = 1000, .viscosity = 1e-3}};
  return world;
}

/// Water of this depth in a square tank twice as tall as that.
inline WorldDefinition pool(double spacing, double side, double depth,
                            PressureMethod method = PressureMethod::pcisph) {
  WorldDefinition world = empty_world(spacing, method);
  world.solids = {{.name = "tank", .shape = box(side, 2 * depth, side), .hollow = true}};
  world.fluids = {{.material = "liquid", .shape = box(side, depth, side)}};
  return world;
}

/// A closed sphere of triangles. With `mixed`, every third is wound the other way.
inline Mesh sphere_mesh(Vec3d center, double radius, int rings, bool mixed = false) {
  TriangleMesh mesh;
  const int around = 2 * rings;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int k = 0; k < around; ++k) {
      const double down = pi * ring / rings, turn = 2 * pi * k / around;
      const double width = ring % rings == 0 ? 0 : std::sin(down);
      mesh.vertices.push_back(
          center +
          radius * mm * Vec3d{width * std::cos(turn), std::cos(down), width * std::sin(turn)});
      if (ring == rings) continue;
      const auto a = static_cast<std::uint32_t>(ring * around + k);
      const auto b = static_cast<std::uint32_t>(ring * around + (k + 1) % around);
      if (ring > 0) mesh.triangles.push_back({a, b, a + around});
      if (ring < rings - 1) mesh.triangles.push_back({b, b + around, a + around});
    }
  }
  for (std::size_t k = 0; mixed && k < mesh.triangles.size(); k += 3) {
    std::swap(mesh.triangles[k][0], mesh.triangles[k][1]);
  }
  return {std::make_shared<TriangleMesh>(mesh)};
}

/// An open parallelogram, from a corner along two edges.
inline Mesh sheet_mesh(Vec3d corner, Vec3d u, Vec3d v) {
  return {std::make_shared<TriangleMesh>(
      TriangleMesh{{corner, corner + u, corner + u + v, corner + v}, {{0, 1, 2}, {0, 3, 2}}})};
}

inline Mesh joined(const Mesh& first, const Mesh& second, bool inside_out) {
  TriangleMesh mesh = *first.surface;
  const auto offset = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), second.surface->vertices.begin(),
                       second.surface->vertices.end());
  for (const auto& [a, b, c] : second.surface->triangles) {
    mesh.triangles.push_back(
        {a + offset, (inside_out ? c : b) + offset, (inside_out ? b : c) + offset});
  }
  return {std::make_shared<TriangleMesh>(mesh)};
}

/// A little of everything: two liquids, a mesh, a moving solid, a source, a drain and probes.
inline WorldDefinition busy_world(PressureMethod method) {
  WorldDefinition world = pool(1, 14, 6, method);
  world.solids.push_back({.name = "ball", .shape = sphere_mesh(at(4, 4, 4), 2.5, 6)});
  world.solids.push_back(
      {.name = "paddle",
       .shape = Capsule{at(10, 2, 4), at(10, 10, 4), 1 * mm},
       .motion = {{.time = 0.1, .translate = at(0, 0, 6), .rotate = {{1, 0, 0}, 0.3}}}});
  world.sources = {{.name = "wound",
                    .material = "blood",
                    .position = at(4, 7, 4),
                    .on = "ball",
                    .diameter = 2 * mm,
                    .flow_rate = 8e-7,
                    .pulse = Pulse{5, 0.5}}};
  world.drains = {{.name = "drain", .shape = Sphere{at(2, 0, 12), 1.2 * mm}}};
  world.probes = {{.name = "floor", .position = at(8, 0, 9)}};
  return world;
}

/// The features that the first leaves out: mixing, implicit viscosity and the shape constraint.
inline WorldDefinition thick_world(PressureMethod method) {
  WorldDefinition world = pool(1, 12, 5, method);
  world.materials[0].shape_constraint = 0.5;
  world.fluids = {{.material = "silicone_oil_1000", .shape = box(4, 5, 12)},
                  {.material = "blood", .shape = box(8, 5, 6)},
                  {.material = "saline", .shape = box(8, 5, 12)},
                  {.material = "liquid", .shape = box(12, 5, 12)}};
  return world;
}

/// Every instrument at once, on blood that clots within a few steps, and an artery's jet.
inline WorldDefinition operated_world(PressureMethod method) {
  WorldDefinition world = pool(1, 14, 5, method);
  world.solids[0].shape = box(14, 20, 14);
  world.fluids[0].material = "blood";
  world.clotting_time_scale = 15000;
  world.sources = {
      {.name = "artery", .position = at(0, 12, 7), .on = "tank", .vessel = Vessel::artery}};
  world.tools = {
      {.name = "sucker", .kind = ToolKind::suction, .position = at(10, 3, 3), .flow_rate = 2e-6},
      {.name = "cautery", .kind = ToolKind::cautery, .position = at(4, 1, 4), .power = 200},
      {.name = "irrigator",
       .kind = ToolKind::irrigation,
       .position = at(4, 9, 11),
       .flow_rate = 1e-6}};
  return world;
}

/// A full box that spins, with a drop of oil in it.
inline WorldDefinition sealed_world(PressureMethod method) {
  WorldDefinition world = empty_world(1, method);
  world.solids = {{.name = "box",
                   .shape = box(10, 10, 10),
                   .hollow = true,
                   .motion = {{1, {}, {{0, 1, 0}, 6}}}}};
  world.fluids = {{.material = "silicone_oil_1000", .shape = Sphere{at(5, 5, 5), 3 * mm}},
                  {.material = "water", .shape = box(10, 10, 10)}};
  return world;
}

template <class Value>
double mean_of(const World& world, Value value) {
  const std::vector<Particle> particles = world.particles();
  double sum = 0;
  for (const Particle& particle : particles) sum += value(particle);
  return sum / static_cast<double>(particles.size());
}

template <class Value>
double greatest_of(const World& world, Value value) {
  double greatest = -huge;
  for (const Particle& particle : world.particles())
    greatest = max<double>(greatest, value(particle));
  return greatest;
}

inline double height(const Particle& particle) { return particle.position.y; }
inline double speed(const Particle& particle) { return length(particle.velocity); }

/// The mean readings over `span`, after `wait`.
inline Readings read_after(World& world, double wait, double span) {
  world.advance(wait);
  world.take_readings();
  world.advance(span);
  return world.take_readings();
}

inline bool balances(const LedgerRow& row) {
  return row.initial + row.emitted == row.present + row.suctioned + row.drained + row.escaped;
}

}  // namespace cruor::testing
