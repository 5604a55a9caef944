#pragma once

#include <algorithm>
#include <random>

#include "core/scenes.hpp"
#include "world/complete.hpp"
#include "world/simulation.hpp"

namespace cruor::testing {

/// One step from given particles, after which every pass's output can be looked at.
struct OneStep {
  OneStep(const WorldDefinition& definition, const std::vector<Vec3d>& points,
          const Execution& execution)
      : layout(complete(definition)), simulation(layout, execution) {
    HostParticles particles;
    for (const Vec3d& point : points) {
      const auto id = static_cast<std::uint32_t>(particles.id.size());
      const Vec3f swirl = cast<float>(cross(Vec3d{3, 5, -2}, point));
      particles.add(layout.place(point), id, id % layout.definition.materials.size());
      particles.velocity.back().vector = swirl;
      particles.warm_start.back() = static_cast<float>(5000 * std::abs(point.y));
    }
    simulation.set_particles(particles);
    while (simulation.control().steps == 0) simulation.step_towards(2e-4);
  }

  const State& state() const { return simulation.state(); }

  template <class T>
  std::vector<T> read(const T* array) const {
    return download(simulation.backend(), array, simulation.control().count);
  }

  std::vector<Vec3f> sorted_positions() const {
    std::vector<Vec3f> positions;
    for (const Record& record : read(state().sorted.position)) positions.push_back(record.vector);
    return positions;
  }

  /// Each list in rising order.
  std::vector<std::vector<int>> lists() const {
    NeighbourLists held = state().lists;
    std::vector<int> entries = download(simulation.backend(), held.entries,
                                        std::size_t{1} * state().capacity * held.slots);
    held.entries = entries.data();
    std::vector<std::vector<int>> lists;
    for (const int count : read(held.count)) {
      const int* first = held.of(static_cast<int>(lists.size()));
      std::vector<int>& list = lists.emplace_back();
      for (int k = 0; k < count; ++k) list.push_back(first[k * held.width]);
      std::ranges::sort(list);
    }
    return lists;
  }

  Layout layout;
  Simulation simulation;
};

inline std::vector<Vec3d> random_points(int count, Vec3d size, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> share(0.001, 0.999);
  std::vector<Vec3d> points(count);
  for (Vec3d& point : points)
    point = {size.x * share(random), size.y * share(random), size.z * share(random)};
  return points;
}

}  // namespace cruor::testing
