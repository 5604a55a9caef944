#pragma once

#include <cmath>
#include <span>

#include "shared_world.hpp"

namespace cruor::python {

/// What an agent sees of some worlds. Each list has one world's entries after another's.
struct Survey {
  std::vector<Vec3d> tips;
  std::vector<Vec3d> nearest;   ///< from each tip to the nearest blood; zero if there is none
  std::vector<float> blood;     ///< the share of each cell that it fills
  std::vector<Vec3d> wounds;    ///< where each one's middle is
  std::vector<double> lost;     ///< m3 so far, from each wound
  std::vector<Vec3d> ledger;    ///< m3 present, suctioned and emitted
  std::vector<double> pressed;  ///< how many wounds an instrument is near enough to slow
  std::vector<double> time;
};

/// The box in which an environment moves its tools and sees blood. Its members are const, so any
/// number of threads may use it, each on its own world.
struct Workspace {
  Bounds<double> box;
  std::size_t cells = 0;  ///< along each side
  std::vector<std::string> tools, wounds;
  std::string material;

  /// Shifts a tool in `seconds`, or at once if that is 0. Tools pass through solids, so it is here
  /// that a tip slides along them.
  void shift_tool(World& world, std::size_t tool, Vec3d shift, double seconds) const {
    const WorldDefinition& definition = world.definition();
    const std::size_t body = solid_named(world, tools[tool]);
    const Vec3d start = tip_of(world, tool);
    const Vec3d way = min(max(start + shift, box.low), box.high) - start;
    const double clearance = 0.5 * definition.spacing;
    const int pieces = static_cast<int>(2 * length(way) / clearance) + 1;
    Vec3d tip = start;
    for (int piece = 0; piece < pieces; ++piece) {
      tip += way / static_cast<double>(pieces);
      for (std::size_t solid = 0; solid < definition.solids.size(); ++solid) {
        if (definition.solids[solid].of_tool || definition.solids[solid].of_tissue) continue;
        const NearestPoint wall = world.nearest_point(solid, tip);
        if (wall.distance < clearance) tip += (clearance - wall.distance) * wall.normal;
      }
    }
    Pose<double> pose = world.solid_pose(body);
    pose.translation += tip - start;
    seconds > 0 ? world.move_solid(body, pose, seconds) : world.teleport_solid(body, pose);
  }

  Survey room_for(std::size_t worlds) const {
    const auto vectors = [&](std::size_t each) { return std::vector<Vec3d>(worlds * each); };
    return {.tips = vectors(tools.size()),
            .nearest = vectors(tools.size()),
            .blood = std::vector<float>(worlds * cells * cells * cells),
            .wounds = vectors(wounds.size()),
            .lost = std::vector<double>(worlds * wounds.size()),
            .ledger = vectors(1),
            .pressed = std::vector<double>(worlds),
            .time = std::vector<double>(worlds)};
  }

  /// Fills one row, and touches no other.
  void survey(Turn& turn, Survey& into, std::size_t row) const {
    const World& world = turn.world();
    const WorldDefinition& definition = world.definition();
    const std::size_t blood = index_of(definition.materials, "material", material);
    const double volume = definition.spacing * square(definition.spacing);
    const LedgerRow counts = world.ledger()[blood];
    into.ledger[row] = volume * cast<double>(Vec3<std::uint64_t>{counts.present, counts.suctioned,
                                                                 counts.emitted});
    into.time[row] = world.time();

    std::vector<Particle> particles = world.particles();
    std::erase_if(particles, [&](const Particle& particle) {
      return particle.material != blood || !box.contains(particle.position);
    });
    fill_cells(particles, volume, &into.blood[row * cells * cells * cells]);
    for (std::size_t tool = 0, k = row * tools.size(); tool < tools.size(); ++tool, ++k) {
      const Vec3d tip = into.tips[k] = tip_of(world, tool);
      const auto nearest = std::ranges::min_element(particles, {}, [&](const Particle& other) {
        return length_squared(other.position - tip);
      });
      if (nearest != particles.end()) into.nearest[k] = nearest->position - tip;
    }
    for (std::size_t wound = 0, k = row * wounds.size(); wound < wounds.size(); ++wound, ++k) {
      const std::size_t source = index_of(definition.sources, "source", wounds[wound]);
      const std::vector<Vec3d> points = points_of(world, definition.sources[source]);
      for (const Vec3d& point : points)
        into.wounds[k] += point / static_cast<double>(points.size());
      into.lost[k] = turn.readings().source_volumes[source];
      into.pressed[row] += is_pressed(world, definition.sources[source], points) ? 1 : 0;
    }
  }

 private:
  Vec3d tip_of(const World& world, std::size_t tool) const {
    const std::vector<ToolDefinition>& all = world.definition().tools;
    return world.solid_pose(solid_named(world, tools[tool]))
        .to_world(all[index_of(all, "tool", tools[tool])].position.value_or(Vec3d{}));
  }

  void fill_cells(std::span<const Particle> particles, double volume, float* grid) const {
    const Vec3d cell = box.size() / static_cast<double>(cells);
    const auto share = static_cast<float>(volume / (cell.x * cell.y * cell.z));
    for (const Particle& particle : particles) {
      std::size_t index = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const double along = (particle.position[axis] - box.low[axis]) / cell[axis];
        index = index * cells + std::min(static_cast<std::size_t>(along), cells - 1);
      }
      grid[index] += share;
    }
  }

  /// Where a wound is now: its centre, or points a spacing apart along it.
  static std::vector<Vec3d> points_of(const World& world, const SourceDefinition& source) {
    std::vector<Vec3d> points{source.position ? *source.position : source.path.front()};
    for (std::size_t k = 1; k < source.path.size(); ++k) {
      const Vec3d from = source.path[k - 1], way = source.path[k] - from;
      const int pieces = static_cast<int>(length(way) / world.definition().spacing) + 1;
      for (int piece = 1; piece <= pieces; ++piece)
        points.push_back(from + static_cast<double>(piece) / pieces * way);
    }
    if (source.on.empty()) return points;
    const std::size_t solid = solid_named(world, source.on);
    const Pose<double> pose = world.solid_pose(solid);
    for (Vec3d& point : points) {
      point = pose.to_world(point);
      const NearestPoint wall = world.nearest_point(solid, point);
      point -= wall.distance * wall.normal;
    }
    return points;
  }

  static bool is_pressed(const World& world, const SourceDefinition& source,
                         std::span<const Vec3d> points) {
    const WorldDefinition& definition = world.definition();
    const double reach = 0.5 * source.diameter.value_or(0) + 1.5 * definition.spacing;
    for (std::size_t solid = 0; solid < definition.solids.size(); ++solid) {
      const auto is_near = [&](Vec3d at) {
        return world.nearest_point(solid, at).distance < reach;
      };
      if (definition.solids[solid].of_tool && std::ranges::any_of(points, is_near)) return true;
    }
    return false;
  }
};

}  // namespace cruor::python
