#include "world/surfaces.hpp"

#include <algorithm>
#include <map>

#include "world/materials.hpp"

namespace cruor {

Surfaces::Surfaces(const Layout& layout, const Simulation& simulation)
    : layout_(layout),
      simulation_(simulation),
      memory_(simulation.backend()),
      mesher_(simulation.backend()) {
  const std::vector<Material> table = simulation.copy_of(simulation.state().materials);
  std::map<int, std::vector<int>> by_phase;
  for (const int material : materials_in_use(layout))
    by_phase[table[material].phase].push_back(material);
  for (auto& [phase, materials] : by_phase) {
    std::stable_partition(materials.begin(), materials.end(), [&](int index) {
      const MaterialDefinition& material = layout.definition.materials[index];
      return material.preset.value_or(material.name) == "blood";
    });
    std::vector<Role> roles(Particles::removed + 1, Role::absent);
    for (const int material : materials) roles[material] = Role::present;
    roles[materials.front()] = Role::leading;
    phases_.push_back({materials, memory_.copy(roles)});
  }
}

std::vector<SurfaceMesh> Surfaces::extract(const SurfaceOptions& options) {
  simulation_.check_whole();
  const State& state = simulation_.state();
  std::vector<SurfaceMesh> meshes;
  for (const Phase& phase : phases_) {
    SurfaceMesh& mesh = meshes.emplace_back(mesher_.mesh(
        {state.particles.position, state.particles.velocity, state.particles.material, phase.roles,
         simulation_.control().stored, layout_.spacing, layout_.domain, state.settings.grid.period,
         state.solids, state.particles.reserve, state.particles.condition},
        options));
    mesh.materials = phase.materials;
    mesh.origin = layout_.origin;
  }
  return meshes;
}

}  // namespace cruor
