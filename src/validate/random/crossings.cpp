#include "validate/random/crossings.hpp"

#include <fmt/core.h>

#include <utility>

namespace cruor::validate {

Crossings::Crossings(const WorldDefinition& world) : world_(world) {
  for (const SolidDefinition& solid : world.solids)
    solids_.emplace_back(solid.shape, solid.hollow, Vec3d{}, world.spacing);
}

std::string Crossings::follow(const Particles& particles, const std::vector<Pose<double>>& poses) {
  for (const Particle& particle : particles) {
    if (particle.id >= places_.size()) places_.resize(particle.id + 1);
    const std::optional<Vec3d> last = std::exchange(places_[particle.id], particle.position);
    for (std::size_t solid = 0; solid < solids_.size(); ++solid) {
      const Vec3f to = cast<float>(poses[solid].to_local(particle.position));
      const Vec3f from = last ? cast<float>(poses_[solid].to_local(*last)) : to;
      const bool inside = is_inside(solid, to);
      if (!inside && !goes_through(solid, from, to)) continue;
      if (last && solid > 0 && solids_[solid].contains(from)) continue;  // it is on its way out
      if (!is_pinched(solid, particle.position, world_.spacing + length(to - from), poses)) {
        return fmt::format("particle {} {} {}", particle.id,
                           inside ? (last ? "went into" : "was born in") : "went through",
                           world_.solids[solid].name);
      }
      ++pinches_;
    }
  }
  poses_ = poses;
  return {};
}

/// By more than rounding.
bool Crossings::is_inside(std::size_t solid, Vec3f point) const {
  const Region& region = solids_[solid];
  return (region.collider().hollow || region.bounds().contains(point)) && region.contains(point) &&
         region.nearest(point).distance < -1e-3 * world_.spacing;
}

/// A jet's path and a trade of places are not straight, so one that could have gone round a nearby
/// edge is taken to have done so.
bool Crossings::goes_through(std::size_t solid, Vec3f from, Vec3f to) const {
  const Collider& shape = solids_[solid].collider();
  if (solids_[solid].bounds().clipped({min(from, to), max(from, to)}).empty() ||
      !separates(shape, from, to))
    return false;
  for (int k = 0; k < 27; ++k) {
    const Vec3f aside = cast<float>(Vec3<int>{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1});
    const Vec3f by = 0.5F * (from + to) + 0.5F * length(to - from) * aside;
    if (!separates(shape, from, by) && !separates(shape, by, to)) return false;
  }
  return true;
}

bool Crossings::is_pinched(std::size_t solid, Vec3d point, double reach,
                           const std::vector<Pose<double>>& poses) const {
  for (std::size_t other = 0; other < solids_.size() && solid > 0; ++other) {
    if (other == solid ||
        (world_.solids[solid].motion.empty() && world_.solids[other].motion.empty()))
      continue;
    if (solids_[other].nearest(cast<float>(poses[other].to_local(point))).distance < reach)
      return true;
  }
  return false;
}

}  // namespace cruor::validate
