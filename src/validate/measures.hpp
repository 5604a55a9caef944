#pragma once

#include <vector>

#include "measure/curve.hpp"
#include "world/world.hpp"

// What the cases measure of a set of particles. Units are SI, and y is up.
namespace cruor::validate {

using Particles = std::vector<Particle>;

template <class Value>
auto mean_of(const Particles& particles, Value value) {
  decltype(value(Particle{})) sum{};
  for (const Particle& particle : particles) sum += value(particle);
  return sum / static_cast<double>(particles.size());
}

Particles of_material(Particles particles, int material);
Vec3d centroid(const Particles& particles);
Vec3d mean_velocity(const Particles& particles);
double rms_speed(const Particles& particles);

/// The variance of the positions along each axis.
Vec3d variance(const Particles& particles);

/// The top of the liquid over the point (x, z): where the particles' volume fraction, smoothed by
/// a Gaussian of 0.6 spacings, first reaches one half. It is 0 where the liquid never does.
double surface_height(const Particles& particles, double spacing, double x, double z);

/// The distance from the y axis within which this share of the particles lies.
double radius_holding(const Particles& particles, double share);

/// The area of the liquid's shadow on a level plane, with a square of one spacing for each
/// particle.
double covered_area(const Particles& particles, double spacing);

/// The share of the lowest n particles that are of `material`, where n is its count.
double share_at_bottom(Particles particles, int material);

/// The period of the damped sine, with an offset, that fits the samples best. The search runs from
/// half of `guess` to twice it.
double fitted_period(const std::vector<Point>& samples, double guess);

inline bool balances(const LedgerRow& row) {
  return row.initial + row.emitted == row.present + row.suctioned + row.drained + row.escaped;
}

/// The mean readings over `span`, after `wait`.
Readings read_after(World& world, double wait, double span);

}  // namespace cruor::validate
