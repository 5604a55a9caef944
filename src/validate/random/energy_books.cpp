#include "validate/random/energy_books.hpp"

#include <cmath>
#include <utility>

namespace cruor::validate {

EnergyBooks::EnergyBooks(const RandomScene& scene, World& world)
    : scene_(scene), world_(world), datum_(scene.size / 2 * unit(scene.world.gravity)) {
  for (const MaterialDefinition& material : world.definition().materials) {
    densest_ = max(densest_, material.density);
    tension_ = max(tension_, material.surface_tension);
    is_elastic_ |= material.shape_constraint.has_value();
  }
}

void EnergyBooks::follow(const Particles& particles, const std::vector<Pose<double>>& poses) {
  const WorldDefinition& definition = world_.definition();
  const double seconds = world_.time() - time_, spacing = definition.spacing;
  time_ = world_.time();
  if (seconds > 0) book_solids(poses);
  book_suction(seconds);
  poses_ = poses;

  // A source also works against the weight, the inertia and the tension of what is in its way.
  const double pressure =
      densest_ * (length(definition.gravity) * scene_.size + 2 * square(scene_.drive));
  const double surface = 6 * tension_ * square(spacing);
  const std::size_t known = energies_.size();
  double stayed = 0, present = 0;
  std::size_t staying = 0;
  for (const Particle& particle : particles) {
    if (particle.id >= energies_.size()) energies_.resize(particle.id + 1);
    const double energy = bulk_energy(definition, particle, datum_);
    if (particle.id < known) {
      stayed += energies_[particle.id];
      ++staying;
    } else if (seconds > 0) {
      given_ += energy + pressure * std::pow(spacing, 3) + surface;
    }
    present += energies_[particle.id] = energy;
  }
  // One that is taken away bares the surface of those around it.
  given_ += stayed - present_ + surface * static_cast<double>(count_ - staying);
  count_ = particles.size();
  present_ = present;
}

void EnergyBooks::book_solids(const std::vector<Pose<double>>& poses) {
  const Readings readings = world_.take_readings();
  for (std::size_t solid = 0; solid < poses.size(); ++solid) {
    const Vec3d pivot = world_.definition().solids[solid].pivot.value_or(Vec3d{});
    const Vec3d shift = poses[solid].to_world(pivot) - poses_[solid].to_world(pivot);
    const Vec3d turn = turn_of(poses[solid].rotation * poses_[solid].rotation.inverse(), {});
    const double work =
        -dot(readings.solids[solid].force, shift) - dot(readings.solids[solid].torque, turn);
    work_ += work;
    doubt_ += 0.1 * abs(work);
  }
}

/// A mouth may bring all the liquid within twice its radius up to its speed, again and again.
void EnergyBooks::book_suction(double seconds) {
  const double spacing = world_.definition().spacing;
  for (const ToolDefinition& tool : world_.definition().tools) {
    if (tool.kind != ToolKind::suction || time_ < tool.start) continue;
    const double flow = tool.flow_rate.value_or(0);
    const double radius = max(tool.bore.value_or(0) / 2 + 1.6 * spacing, sqrt(flow / pi));
    const double speed = max(flow / (pi * square(radius)), 0.15) + scene_.drive;
    given_ += seconds * densest_ * 4 * pi * square(radius) * speed * square(speed);
  }
}

double EnergyBooks::audit() {
  const WorldDefinition& definition = world_.definition();
  const SurfaceEnergy surface = tension_ > 0 ? surface_energy(world_) : SurfaceEnergy{};
  // What solids have taken may have come from a source, by a pressure that is not known here.
  given_ += max(std::exchange(work_, 0), 0.0);
  const double unexplained = present_ + surface.net - given_;
  // A fiftieth of what it holds. The area of so coarse a surface, to a tenth, or to a fifth where
  // liquids meet, and to that of a lone particle. The jostling of particles by a twentieth of a
  // spacing in a step.
  double mass = 0;
  for (std::size_t k = 0; const LedgerRow& row : world_.ledger())
    mass += static_cast<double>(row.present) * definition.materials[k++].density *
            std::pow(definition.spacing, 3);
  const double margin = 0.02 * abs(present_) +
                        (definition.interfaces.empty() ? 0.1 : 0.2) * surface.gross +
                        6 * tension_ * square(definition.spacing) +
                        mass * square(0.05 * definition.spacing / scene_.tick) / 2;
  // What is elastic or has been crushed gives back energy that is not counted here. Then the least
  // stays as it was.
  is_elastic_ |= world_.statistics().mean_compression > 10 * definition.solver.density_tolerance;
  if (least_ == huge || (unexplained < least_ && !is_elastic_))
    least_ = unexplained, doubt_then_ = doubt_, margin_then_ = margin;
  return (unexplained - least_) / (max(margin, margin_then_) + doubt_ - doubt_then_ + 1e-300);
}

}  // namespace cruor::validate
