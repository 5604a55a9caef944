#pragma once

#include <optional>

#include "eye/gauge.hpp"
#include "world/blockages.hpp"
#include "world/globe.hpp"
#include "world/organs.hpp"
#include "world/senses.hpp"
#include "world/simulation.hpp"
#include "world/surfaces.hpp"
#include "world/theatre.hpp"
#include "world/world.hpp"

namespace cruor {

struct World::Parts {
  /// With no liquid yet.
  Parts(Layout given, const Execution& how, const Parts* earlier = nullptr);

  /// These share what meshes they can with an `earlier` world, which may be null.
  static std::unique_ptr<Parts> restored(const SavedState& state, const Execution& execution,
                                         const Parts* earlier);
  static std::unique_ptr<Parts> changed(SavedState state, const WorldDefinition& world,
                                        std::span<const FluidDefinition> coming,
                                        const Execution& execution, const Parts* earlier);

  void exchange(const Archive& archive);
  void exchange_ledger(const Archive& archive);
  void exchange_readings(const Archive& archive);

  void take_up_values();  ///< after a change to materials, rates or gravity in the layout

  std::size_t pour(std::span<const FluidDefinition> fluids);
  void admit(HostParticles particles);  ///< gives them their ids, and books them

  std::vector<std::uint64_t> emitted_by_sources() const;  ///< particles of each material

  std::vector<Source> sources() const { return simulation.copy_of(simulation.state().sources); }

  /// Copies them a batch at a time, so that looking at a large world takes little memory.
  template <class Visit>
  void for_each_particle(Visit visit) const {
    constexpr int batch = 1 << 16;
    const std::vector<Material> materials = simulation.copy_of(simulation.state().materials);
    for (int first = 0, stored = simulation.control().stored; first < stored; first += batch) {
      const HostParticles held = simulation.particles(first, min(batch, stored - first));
      for (std::size_t i = 0; i < held.id.size(); ++i) {
        if (held.material[i] == Particles::removed) continue;
        const Blend blend =
            held.blend.empty() ? Blend{materials[held.material[i]].viscosity, 0, 1} : held.blend[i];
        const Condition condition = held.condition.empty() ? Condition{} : held.condition[i];
        const Vec3f reserve = held.reserve.empty() ? Vec3f{} : held.reserve[i].vector;
        visit(Particle{layout.origin + cast<double>(held.position[i].vector),
                       held.velocity[i].vector + reserve, held.position[i].scalar, blend.viscosity,
                       blend.concentration, held.id[i], held.material[i], condition.clot(),
                       body_temperature + condition.warmth});
      }
    }
  }

  std::vector<Vec3f> positions() const;

  std::vector<double> read_probes(double per_second);

  Layout layout;
  Execution execution;
  std::unique_ptr<JobSystem> own_jobs;  ///< which tissue and liquid share, if there is tissue
  Simulation simulation;
  Scenery scenery{layout, simulation};
  Organs organs;
  Theatre theatre{layout, simulation, scenery};
  Globe globe{layout, simulation};
  Senses senses{layout, simulation, organs};
  Blockages blockages;
  /// Particles of each material: those put in at time 0, and later other than by today's sources.
  std::vector<std::uint64_t> initial, poured;
  bool has_begun = true;  ///< false only while the definition's own fluids are poured
  std::uint64_t edition = 0;
  std::vector<Region> probe_regions;
  std::optional<Surfaces> surfaces;   ///< made when first wanted
  std::optional<EyeGauge> eye_gauge;  ///< the same

  // As they were at the last readings.
  double time_read = 0;
  std::vector<std::uint64_t> totals_read;
  std::vector<PressureProbe> probes_read;
};

}  // namespace cruor
