#include "validate/energy.hpp"

#include <algorithm>
#include <cmath>

namespace cruor::validate {
namespace {

/// Another liquid that one meets with a tension.
struct Neighbour {
  double tension;
  Particles particles;
};

std::vector<Neighbour> neighbours_of(const World& world, const SurfaceMesh& mesh) {
  const std::vector<MaterialDefinition>& materials = world.definition().materials;
  std::vector<Neighbour> neighbours;
  for (const InterfaceDefinition& pair : world.definition().interfaces) {
    for (int other = 0; other < std::ssize(materials) && pair.tension; ++other) {
      const std::array names{materials[mesh.materials[0]].name, materials[other].name};
      if (std::ranges::is_permutation(pair.between, names))
        neighbours.push_back({*pair.tension, of_material(world.particles(), other)});
    }
  }
  return neighbours;
}

/// J/m2 at a point of a liquid's surface. Two liquids each take half of what lies between them.
double tension_at(const World& world, Vec3d point, double in_air,
                  const std::vector<Neighbour>& neighbours) {
  const WorldDefinition& definition = world.definition();
  for (std::size_t solid = 0; solid < definition.solids.size(); ++solid) {
    if (world.nearest_point(solid, point).distance < 0.05 * definition.spacing)
      return -in_air * std::cos(definition.solids[solid].contact_angle);
  }
  const auto is_near = [&](const Particle& particle) {
    return length_squared(particle.position - point) < square(definition.spacing);
  };
  for (const Neighbour& other : neighbours) {
    if (std::ranges::any_of(other.particles, is_near)) return other.tension / 2;
  }
  return in_air;
}

std::vector<double> vertex_areas(const SurfaceMesh& mesh) {
  std::vector<double> areas(mesh.positions.size());
  for (const auto& corners : mesh.triangles) {
    const Vec3f a = mesh.positions[corners[0]];
    const double area =
        length(cross(mesh.positions[corners[1]] - a, mesh.positions[corners[2]] - a)) / 2;
    for (const std::uint32_t corner : corners) areas[corner] += area / 3;
  }
  return areas;
}

}  // namespace

double bulk_energy(const WorldDefinition& world, const Particle& particle, Vec3d datum) {
  return world.materials[particle.material].density * world.spacing * square(world.spacing) *
         (length_squared(cast<double>(particle.velocity)) / 2 -
          dot(world.gravity, particle.position - datum));
}

double bulk_energy(const WorldDefinition& world, const Particles& particles, Vec3d datum) {
  double sum = 0;
  for (const Particle& particle : particles) sum += bulk_energy(world, particle, datum);
  return sum;
}

SurfaceEnergy surface_energy(World& world) {
  SurfaceEnergy energy;
  for (const SurfaceMesh& mesh : world.surfaces({.cube_size = 0.7, .attributes = false})) {
    const double in_air = world.definition().materials[mesh.materials[0]].surface_tension;
    const std::vector<Neighbour> neighbours = neighbours_of(world, mesh);
    double greatest = in_air;
    for (const Neighbour& other : neighbours) greatest = max(greatest, other.tension);
    if (greatest == 0) continue;
    for (std::size_t vertex = 0; const double area : vertex_areas(mesh)) {
      const Vec3d point = mesh.origin + cast<double>(mesh.positions[vertex++]);
      energy.net += area * tension_at(world, point, in_air, neighbours);
      energy.gross += area * greatest;
    }
  }
  return energy;
}

}  // namespace cruor::validate
