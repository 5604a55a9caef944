#include "tissue/parts.hpp"
#include "tissue/voxelise.hpp"
#include "world/check.hpp"

namespace cruor {

using namespace tissue;

namespace {

double checked_element_size(const std::string& place, const TissueDefinition& definition,
                            const TissueSurroundings& surroundings) {
  check_tissue(place, definition);
  check_range("gravity", length(surroundings.gravity), {0, 1e4, "m/s2"});
  return surroundings.twin ? surroundings.twin->statistics().element_size
                           : choose_element_size(place, definition);
}

Bounds<double> default_domain(const Shape& shape) {
  const Bounds<double> bounds = bounds_of(shape);
  return bounds.grown(largest(bounds.size()));
}

}  // namespace

SoftTissue::Parts::Parts(const TissueDefinition& definition, const TissueSurroundings& surroundings,
                         const std::string& place)
    : element_size(checked_element_size(place, definition, surroundings)),

      domain(surroundings.domain.value_or(default_domain(definition.shape))),
      uncut(surroundings.twin
                ? surroundings.twin->parts_->uncut
                : std::make_shared<const Voxels>(voxelise(place, definition, element_size))),
      grid(*uncut),
      body(definition, grid.lattice),
      boundary(grid.lattice),
      stepper(definition, grid.lattice, cast<float>(surroundings.gravity), surroundings.jobs),
      patches(definition) {
  finish_edit();
  stepper.balance(body);
  if (surroundings.twin != nullptr) {
    vasculature.lay_as(surroundings.twin->parts_->vasculature, definition);
  } else {
    vasculature.lay(place, definition, grid, boundary);
  }
}

void SoftTissue::Parts::finish_edit() {
  sort_uniquely(grid.changed);
  body.follow(grid);
  boundary.follow(grid, body);
  boundary.deform(grid, body);
  stepper.arrange(body);
  patches.follow(grid, body);
  vasculature.follow(grid, body);
  grid.changed.clear();
  ++grid.edit;
  wake();
}

template <class Doomed>
void SoftTissue::Parts::remove_loose(double RegionVolumes::*entry, Doomed doomed) {
  if (std::ranges::all_of(body.pieces, &Piece::held)) return;
  find_centers(centers);
  picked.resize(centers.size());
  for (std::size_t k = 0; k < picked.size(); ++k) {
    picked[k] = !body.pieces[k].held && doomed(body.pieces[k], centers[k]);
  }
  remove_pieces(grid, body, picked, entry);
  if (grid.changed.empty()) return;
  vasculature.clear(grid, body, {}, 0);
  finish_edit();
}

SoftTissue::SoftTissue(const TissueDefinition& definition, const TissueSurroundings& surroundings,
                       const std::string& place)
    : parts_(std::make_unique<Parts>(definition, surroundings, place)) {}

SoftTissue::SoftTissue(SoftTissue&& other) noexcept = default;
SoftTissue& SoftTissue::operator=(SoftTissue&& other) noexcept = default;
SoftTissue::~SoftTissue() = default;

int SoftTissue::add_obstacle(const Shape& shape, bool hollow, double friction) {
  check_shape("obstacle.shape", shape);
  check_range("obstacle.friction", friction, {0, 10});
  parts_->obstacles.emplace_back(shape, hollow, friction, parts_->grid.lattice);
  return static_cast<int>(parts_->obstacles.size()) - 1;
}

void SoftTissue::move_obstacle(int obstacle, const Pose<double>& pose, bool teleport) {
  check_point("pose.translation", pose.translation);
  check_range("pose.rotation", length_squared(pose.rotation.vector) + square(pose.rotation.scalar),
              {0.999, 1.001});
  parts_->obstacles.at(obstacle).move(pose, teleport);
}

void SoftTissue::step(double duration, std::span<const Vec3d> forces) {
  check_positive("duration", duration, {1e-7, 10, "s"});
  Parts& parts = *parts_;
  const auto span = static_cast<float>(duration);
  parts.gather_loads(forces);
  if (!parts.asleep || parts.disturbed(span)) {
    if (parts.asleep) parts.wake();
    parts.advance(span);
    parts.consider_sleep(span);
    parts.remove_loose(&RegionVolumes::lost, [&](const Piece& /*piece*/, Vec3d center) {
      return !parts.domain.contains(center);
    });
  }
  for (Obstacle& obstacle : parts.obstacles) obstacle.finish_step();
}

void SoftTissue::set_gravity(Vec3d gravity) {
  parts_->stepper.set_gravity(cast<float>(gravity));
  parts_->wake();
}

bool SoftTissue::cut(const Blade& before, const Blade& after) {
  for (const Vec3d& end : {before.heel, before.tip, after.heel, after.tip}) {
    check_point("blade", end);
  }
  Parts& parts = *parts_;
  const Vec3d origin = parts.grid.lattice.origin;
  const Sweep sweep(
      {{before.heel - origin, after.heel - origin}, {before.tip - origin, after.tip - origin}},
      parts.grid, parts.body);
  cut_links(sweep, parts.grid, parts.body);
  if (!parts.vasculature.cut(sweep, parts.grid, parts.body) && parts.grid.changed.empty()) {
    return false;
  }
  parts.finish_edit();
  return true;
}

double SoftTissue::aspirate(const Sphere& tip, double volume) {
  check_shape("tip", tip);
  check_range("volume", volume, {0, huge, "m3"});
  if (volume == 0) return 0;
  Parts& parts = *parts_;
  const auto removed = [&] {
    double sum = 0;
    for (const RegionVolumes& region : parts.grid.volumes) sum += region.removed;
    return sum;
  };
  const double removed_before = removed();
  const Vec3f center = parts.grid.lattice.to_local(tip.center);
  const float cleared =
      parts.aspirator.bite(parts.grid, parts.body, center, static_cast<float>(tip.radius), volume);
  if (!parts.vasculature.clear(parts.grid, parts.body, center, cleared) &&
      parts.grid.changed.empty()) {
    return 0;
  }
  parts.finish_edit();
  // Crumbs that it has broken off go up the tube.

  parts.remove_loose(&RegionVolumes::removed, [&](const Piece& piece, Vec3d middle) {
    return parts.body.is_crumb(piece) &&
           length(middle - tip.center) < tip.radius + 2 * parts.element_size;
  });
  return removed() - removed_before;
}

}  // namespace cruor
