#pragma once

#include "validate/measures.hpp"

// The liquid's mechanical energy, in J.
namespace cruor::validate {

/// Of motion, and of height over a point.
double bulk_energy(const WorldDefinition& world, const Particle& particle, Vec3d datum);
double bulk_energy(const WorldDefinition& world, const Particles& particles, Vec3d datum);

struct SurfaceEnergy {
  /// Each interface's area times its tension. A wetted wall counts by Young's law.
  double net = 0;
  /// The whole area, wetted or not, times the greatest tension that it may have.
  double gross = 0;
};

/// From the extracted surfaces, so it owes nothing to how the solver finds its forces.
SurfaceEnergy surface_energy(World& world);

}  // namespace cruor::validate
