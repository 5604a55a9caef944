#include "world/device_particles.hpp"

#include <algorithm>

#include "world/parts.hpp"

namespace cruor {

DeviceParticles World::device_particles() const {
  const Simulation& simulation = parts_->simulation;
  simulation.check_whole();
  const Particles& held = simulation.state().particles;
  DeviceParticles copy(simulation.shared_backend());
  copy.origin = parts_->layout.origin;
  const std::vector<std::uint8_t> materials =
      download(*copy.backend, held.material, simulation.control().stored);
  const auto is_live = [](std::uint8_t material) { return material != Particles::removed; };
  copy.count = std::ranges::count_if(materials, is_live);

  const auto copy_live = [&]<class T>(const T* from) {
    T* const array = copy.memory.make<T>(std::max<std::size_t>(copy.count, 1));
    T* to = array;
    for (auto end = materials.begin();;) {
      const auto first = std::find_if(end, materials.end(), is_live);
      end = std::find_if_not(first, materials.end(), is_live);
      if (first == end) return array;
      copy.backend->copy(to, from + (first - materials.begin()), (end - first) * sizeof(T));
      to += end - first;
    }
  };
  copy.position = copy_live(held.position);
  copy.velocity = copy_live(held.velocity);
  copy.id = copy_live(held.id);
  copy.material = copy_live(held.material);
  return copy;
}

}  // namespace cruor
