#include "world/organ.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "world/check.hpp"
#include "world/scalpel_body.hpp"

namespace cruor {
namespace {

/// s. The liquid answers a move only in the next step. Where it outweighs the tissue, a prompt load
/// would throw the two against each other ever harder.
constexpr double load_time = 0.05;

TissueSurroundings surroundings_of(const WorldDefinition& world, JobSystem* jobs,
                                   const SoftTissue* twin) {
  const DomainDefinition domain = world.domain.value_or(DomainDefinition{});
  return {world.gravity, Bounds<double>{domain.min, domain.max}, jobs, twin};
}

/// Gives each vertex that an edit has left alone its old value. `values` has the others' already.
void carry_over(const std::vector<std::uint32_t>& old_ids, const std::vector<Vec3d>& old_values,
                const std::vector<std::uint32_t>& ids, std::vector<Vec3d>& values) {
  std::unordered_map<std::uint32_t, Vec3d> kept;
  for (std::size_t k = 0; k < old_ids.size(); ++k) {
    if (length_squared(old_values[k]) > 0) kept.emplace(old_ids[k], old_values[k]);
  }
  for (std::size_t k = 0; k < ids.size() && !kept.empty(); ++k) {
    if (const auto found = kept.find(ids[k]); found != kept.end()) values[k] = found->second;
  }
}

}  // namespace

Organ::Organ(const Layout& layout, Simulation& simulation, Scenery& scenery, std::size_t index,
             JobSystem* jobs, const SoftTissue* twin)
    : layout_(layout),
      simulation_(simulation),
      scenery_(scenery),
      solid_(layout.solid_index(layout.definition.tissues[index].name)),
      surface_(*scenery.deformable(solid_)),
      tissue_(layout.definition.tissues[index], surroundings_of(layout.definition, jobs, twin),
              indexed("tissues", index)),
      poses_(layout.definition.tools.size()),
      removed_(poses_.size()),
      resistances_(poses_.size()),
      toughness_(layout.definition.tissues[index].toughness),
      version_(tissue_.surface().version),
      ids_(tissue_.surface().ids),
      loads_(ids_.size()) {
  const TissueSurface& surface = tissue_.surface();
  surface_.replace(surface.mesh, surface.rest, surface.mesh.vertices, 1);
  add_obstacles();
  for (int s = 0; s < std::ssize(layout.solids); ++s) teleport(s);
  for (int k = 0; const SourceDefinition& source : layout.definition.sources) {
    if (source.of_tissue && layout.solid_index(source.on) == solid_) {
      if (source.pressure) {
        stumps_.emplace_back(layout, simulation, k, static_cast<int>(stumps_.size()));
      } else {
        ooze_.emplace(simulation, k);
      }
    }
    ++k;
  }
}

void Organ::add_obstacles() {
  const WorldDefinition& world = layout_.definition;
  for (int s = 0; s < std::ssize(world.solids); ++s) {
    const SolidDefinition& solid = world.solids[s];
    if (solid.deformable) continue;
    const auto add = [&](const Shape& shape, int blade_of = -1) {
      const int index = solid.slip ? tissue_.add_obstacle(shape, solid.hollow, 0)
                                   : tissue_.add_obstacle(shape, solid.hollow);
      obstacles_.push_back({s, index, blade_of});
    };
    const auto tool = std::ranges::find(world.tools, solid.name, &ToolDefinition::name);
    if (tool == world.tools.end() || tool->kind != ToolKind::scalpel) {
      add(solid.shape);
      continue;
    }
    const double half_thickness = 0.02 * tool->blade_length.value_or(0);
    add(tool->shape.value_or(
            Capsule{tool->position.value_or(Vec3d{}), heel_of(*tool), half_thickness}),
        static_cast<int>(tool - world.tools.begin()));
    if (!tool->shape) add(scalpel_handle(*tool));
  }
}

void Organ::teleport(int solid) {
  const Pose<double> pose = layout_.world_pose(solid, simulation_.control().time);
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.solid == solid) tissue_.move_obstacle(obstacle.index, pose, true);
  }
  const std::ptrdiff_t tool = solid + std::ssize(poses_) - std::ssize(layout_.solids);
  if (tool >= 0) poses_[tool] = pose;
}

void Organ::take_loads(double renewal) {
  constexpr double negligible = 1e-12;  // N
  const std::vector<Vec3d> forces = surface_.forces();
  for (std::size_t k = 0; k < loads_.size(); ++k) {
    loads_[k] += renewal * (forces[k] - loads_[k]);
    if (length_squared(loads_[k]) < square(negligible)) loads_[k] = {};
  }
}

void Organ::operate(std::size_t tool, double worked, double renewal) {
  const ToolDefinition& own = layout_.definition.tools[tool];
  const Pose<double> now = layout_.world_pose(layout_.solid_index(own.name), time_);
  const Pose<double> before = std::exchange(poses_[tool], now);
  const Vec3d tip = own.position.value_or(Vec3d{});
  resistances_[tool] = (1 - renewal) * resistances_[tool];
  if (worked <= 0) return;
  if (own.kind == ToolKind::scalpel) {
    cut(tool, {before.to_world(heel_of(own)), before.to_world(tip)},
        {now.to_world(heel_of(own)), now.to_world(tip)}, renewal);
  } else if (own.kind == ToolKind::aspirator) {
    const double radius = own.diameter.value_or(0) / 2;
    const Sphere bite{now.to_world(tip - radius * unit(own.direction.value_or(Vec3d{}))),
                      radius + 0.6 * tissue_.statistics().element_size};
    removed_[tool] += tissue_.aspirate(bite, own.removal_rate.value_or(0) * worked);
  }
}

/// The work done is the toughness times the area of one face.
void Organ::cut(std::size_t tool, const Blade& before, const Blade& after, double renewal) {
  const double area = cut_area();
  if (!tissue_.cut(before, after)) return;
  const double work = toughness_ * max(cut_area() - area, 0.0) / 2;
  const Vec3d stroke = after.tip - before.tip;
  // Faces open a voxel at a time, which may be much further than the blade has just gone.
  const double least = 0.01 * tissue_.statistics().element_size;
  resistances_[tool] -= renewal * work / max(length_squared(stroke), square(least)) * stroke;
}

double Organ::cut_area() const {
  double area = 0;
  for (const CutPatch& patch : tissue_.cut_patches()) area += patch.area;
  return area;
}

/// Whether its blade could begin to press without being caught in its own cut.
bool Organ::is_clear(std::size_t scalpel) const {
  const ToolDefinition& own = layout_.definition.tools[scalpel];
  const Vec3d tip = own.position.value_or(Vec3d{});
  return std::ranges::all_of(std::array{0.0, 0.25, 0.5, 0.75, 1.0}, [&](double share) {
    const Vec3d point = poses_[scalpel].to_world(tip + share * (heel_of(own) - tip));
    return scenery_.nearest(solid_, layout_.place(point)).distance >
           0.4 * tissue_.statistics().element_size;
  });
}

void Organ::move_obstacles(double time, std::span<const double> worked) {
  for (Obstacle& obstacle : obstacles_) {
    const bool is_away =
        obstacle.blade_of >= 0 &&
        (worked[obstacle.blade_of] > 0 || (obstacle.is_away && !is_clear(obstacle.blade_of)));
    Pose<double> pose = layout_.world_pose(obstacle.solid, time);
    if (is_away) pose.translation.y += 1000;
    tissue_.move_obstacle(obstacle.index, pose,
                          std::exchange(obstacle.is_away, is_away) || is_away);
  }
}

/// Returns whether there were any.
bool Organ::follow_edits() {
  const TissueSurface& surface = tissue_.surface();
  if (std::exchange(version_, surface.version) == surface.version) return false;
  std::vector<Vec3d> loads(surface.ids.size());
  carry_over(ids_, loads_, surface.ids, loads);
  loads_ = std::move(loads);
  ids_ = surface.ids;
  return true;
}

void Organ::advance(double seconds, std::span<const double> worked, const TissueHeat* heat) {
  const double elapsed =
      simulation_.control().time - std::exchange(time_, simulation_.control().time);
  const double renewal = 1 - std::exp(-elapsed / load_time);
  take_loads(renewal);
  for (std::size_t tool = 0; tool < worked.size(); ++tool) operate(tool, worked[tool], renewal);
  const TissueSurface& surface = tissue_.surface();
  bool is_edited = follow_edits();
  before_.vertices = surface.mesh.vertices;
  move_obstacles(time_ + seconds, worked);
  tissue_.step(seconds, loads_);
  if (surface.version != version_) {
    // A piece has fallen out of the domain.
    const std::vector<Vec3d> all = std::exchange(before_.vertices, surface.mesh.vertices);
    carry_over(ids_, all, surface.ids, before_.vertices);
    is_edited = follow_edits();
  }
  if (is_edited) {
    before_.triangles = surface.mesh.triangles;
    surface_.replace(before_, surface.rest, surface.mesh.vertices, seconds);
  } else {
    surface_.move(surface.mesh.vertices, seconds);
  }

  const OutletRoom room(layout_, scenery_, solid_);
  const Pressing pressing(layout_, time_ + seconds);
  const SurgicalField field{layout_, tissue_, room, pressing, heat, static_cast<float>(elapsed)};
  for (Stumps& stumps : stumps_) stumps.update(field);
  if (ooze_) ooze_->update(field);
}

Wrench Organ::reaction(int solid) const {
  const Pose<double> pose = layout_.world_pose(solid, simulation_.control().time);
  const Vec3d pivot = pose.to_world(layout_.origin + layout_.motion(solid).pivot);
  Wrench wrench;
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.solid != solid) continue;
    const TissueReaction own = tissue_.reaction(obstacle.index, pivot);
    wrench.force += own.force;
    wrench.torque += own.torque;
    if (obstacle.blade_of < 0) continue;
    const Vec3d tip = layout_.definition.tools[obstacle.blade_of].position.value_or(Vec3d{});
    wrench.force += resistances_[obstacle.blade_of];
    wrench.torque += cross(pose.to_world(tip) - pivot, resistances_[obstacle.blade_of]);
  }
  return wrench;
}

}  // namespace cruor
