#include "world/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "math/random.hpp"
#include "world/complete.hpp"
#include "world/fill.hpp"
#include "world/gauges.hpp"
#include "world/input_error.hpp"
#include "world/simulation.hpp"
#include "world/surfaces.hpp"

namespace cruor {

struct World::Parts {
  Parts(const WorldDefinition& definition, const Execution& execution)
      : layout(complete(definition)),
        simulation(layout, execution),
        initial(layout.definition.materials.size()) {
    for (const ProbeDefinition& probe : layout.definition.probes) {
      if (!probe.shape) continue;
      if (!probe_regions.emplace_back(layout.region(*probe.shape)).has_inside()) {
        throw InputError(fmt::format("probes[{}].shape", &probe - layout.definition.probes.data()),
                         "the mesh is not closed, so it has no volume");
      }
    }
    fill();
    totals_read = simulation.totals();
    probes_read.resize(simulation.state().probes.count);
  }

  void fill() {
    const std::vector<FluidDefinition>& fluids = layout.definition.fluids;
    std::vector<std::uint32_t> ends;
    HostParticles particles;
    for (const std::vector<Vec3f>& positions : fill_fluids(layout, simulation.most_particles())) {
      const int material = layout.material_index(fluids[ends.size()].material);
      initial[material] += positions.size();
      for (const Vec3f& position : positions) {
        particles.add(position, static_cast<std::uint32_t>(particles.id.size()), material);
      }
      ends.push_back(static_cast<std::uint32_t>(particles.id.size()));
    }
    simulation.set_particles(particles);
    if (fluids.empty()) return;

    particles = {};
    simulation.settle();
    if (std::ranges::all_of(fluids, [](const auto& fluid) { return length(fluid.velocity) == 0; }))
      return;
    particles = simulation.particles();
    for (std::size_t i = 0; i < particles.id.size(); ++i) {
      const auto fluid = std::ranges::upper_bound(ends, particles.id[i]) - ends.begin();
      particles.velocity[i].vector = cast<float>(fluids[fluid].velocity);
    }
    simulation.set_particles(particles);
  }

  std::vector<Source> sources() const {
    const List<Source>& list = simulation.state().sources;
    return download(simulation.backend(), list.items, list.count);
  }

  /// Copies them a batch at a time, so that looking at a large world takes little memory.
  template <class Visit>
  void for_each_particle(Visit visit) const {
    constexpr int batch = 1 << 16;
    const List<const Material>& list = simulation.state().materials;
    const std::vector<Material> materials = download(simulation.backend(), list.items, list.count);
    for (int first = 0, stored = simulation.control().stored; first < stored; first += batch) {
      const HostParticles held = simulation.particles(first, min(batch, stored - first));
      for (std::size_t i = 0; i < held.id.size(); ++i) {
        if (held.material[i] == Particles::removed) continue;
        const Blend blend =
            held.blend.empty() ? Blend{materials[held.material[i]].viscosity, 0, 1} : held.blend[i];
        visit(Particle{layout.origin + cast<double>(held.position[i].vector),
                       held.velocity[i].vector, held.position[i].scalar, blend.viscosity,
                       blend.concentration, held.id[i], held.material[i]});
      }
    }
  }

  std::vector<Vec3f> positions() const {
    std::vector<Vec3f> live;
    for_each_particle(
        [&](const Particle& particle) { live.push_back(layout.place(particle.position)); });
    return live;
  }

  std::vector<double> read_probes(double per_second) {
    const List<PressureProbe>& list = simulation.state().probes;
    const std::vector<PressureProbe> now = download(simulation.backend(), list.items, list.count);
    const std::vector<ProbeDefinition>& probes = layout.definition.probes;
    const std::vector<Vec3f> live = probes.size() > now.size() ? positions() : std::vector<Vec3f>();
    std::vector<double> values;
    std::size_t pressure = 0, volume = 0;
    for (const ProbeDefinition& probe : probes) {
      if (probe.kind == ProbeKind::pressure) {
        const double mean = per_second * (now[pressure].impulse - probes_read[pressure].impulse);
        values.push_back(layout.definition.ambient_pressure + mean);
        ++pressure;
      } else if (probe.kind == ProbeKind::level) {
        values.push_back(level_over(layout, simulation.control().time, *probe.position, live));
      } else {
        values.push_back(volume_in(layout, probe_regions[volume++], live));
      }
    }
    probes_read = now;
    return values;
  }

  Layout layout;
  Simulation simulation;
  std::vector<std::uint64_t> initial;  ///< particles of each material
  std::vector<Region> probe_regions;
  std::optional<Surfaces> surfaces;  ///< made when first wanted

  // As they were at the last readings.
  double time_read = 0;
  std::vector<std::uint64_t> totals_read;
  std::vector<PressureProbe> probes_read;
};

World::World(const WorldDefinition& definition, const Execution& execution)
    : parts_(std::make_unique<Parts>(definition, execution)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

bool World::advance(double interval, const std::function<bool()>& keep_going) {
  if (!(interval > 0) || !std::isfinite(interval)) {
    throw InputError("interval", fmt::format("must be a positive time, not {}", interval));
  }
  return parts_->simulation.run_until(time() + interval, keep_going);
}

const WorldDefinition& World::definition() const { return parts_->layout.definition; }
double World::time() const { return parts_->simulation.control().time; }

std::vector<Particle> World::particles() const {
  std::vector<Particle> live;
  live.reserve(parts_->simulation.control().stored);
  parts_->for_each_particle([&](const Particle& particle) { live.push_back(particle); });
  return live;
}

std::vector<LedgerRow> World::ledger() const {
  const Simulation& simulation = parts_->simulation;
  simulation.check_whole();
  const std::vector<std::uint64_t> totals = simulation.totals();
  const State& state = simulation.state();
  std::vector<LedgerRow> rows(state.materials.count);
  for (int material = 0; material < state.materials.count; ++material) {
    rows[material].initial = parts_->initial[material];
    rows[material].drained = totals[state.totals.drained(material)];
    rows[material].escaped = totals[state.totals.escaped(material)];
  }
  for (const Source& source : parts_->sources())
    rows[source.material].emitted += Source::released(source.flowed);
  // Counted, not derived from the rest, so that a balance means something.
  for (const std::uint8_t material :
       download(simulation.backend(), state.particles.material, simulation.control().stored)) {
    if (material != Particles::removed) ++rows[material].present;
  }
  return rows;
}

Statistics World::statistics() const {
  const Control& control = parts_->simulation.control();
  Statistics statistics{.steps = control.steps, .particle_steps = control.particle_steps};
  for (const LedgerRow& row : ledger()) statistics.particles += row.present;
  statistics.memory = parts_->simulation.memory();
  statistics.particle_seconds = control.particle_seconds;
  if (control.particle_seconds > 0) {
    statistics.mean_pressure_iterations =
        static_cast<double>(control.iterations) / static_cast<double>(control.steps);
    statistics.mean_compression = control.compression_seconds / control.particle_seconds;
  }
  return statistics;
}

Readings World::take_readings() {
  Parts& parts = *parts_;
  const double volume = parts.layout.particle_volume();
  const double per_second = time() > parts.time_read ? 1 / (time() - parts.time_read) : 0;
  const State& state = parts.simulation.state();
  const std::vector<std::uint64_t> totals = parts.simulation.totals();

  Readings readings;
  for (const Source& source : parts.sources()) {
    readings.source_volumes.push_back(volume *
                                      static_cast<double>(Source::released(source.flowed)));
  }
  for (int drain = 0; drain < state.drains.count; ++drain) {
    readings.drain_volumes.push_back(volume *
                                     static_cast<double>(totals[state.totals.drain(drain)]));
  }
  readings.probes = parts.read_probes(per_second);
  const auto mean_rate = [&](int slot) {
    Vec3d gained{};
    for (int axis = 0; axis < 3; ++axis) {
      gained[axis] = static_cast<double>(
          static_cast<std::int64_t>(totals[slot + axis] - parts.totals_read[slot + axis]));
    }
    return per_second * volume / Totals::impulse_unit * gained;
  };
  for (int solid = 0; solid < state.solids.count; ++solid) {
    const int slot = state.totals.impulse(solid);
    readings.solids.push_back({mean_rate(slot), definition().spacing * mean_rate(slot + 3)});
  }
  parts.totals_read = totals;
  parts.time_read = time();
  return readings;
}

std::vector<SurfaceMesh> World::surfaces(const SurfaceOptions& options) {
  if (!parts_->surfaces) parts_->surfaces.emplace(parts_->layout, parts_->simulation);
  return parts_->surfaces->extract(options);
}

Pose<double> World::solid_pose(std::size_t solid) const {
  const Vec3d origin = parts_->layout.origin;
  const Pose<double> pose = parts_->layout.motion(solid).pose_at(time());
  return {pose.rotation, pose.translation + (origin - pose.rotation(origin))};
}

std::uint64_t World::state_hash() const {
  std::uint64_t hash = 0;
  parts_->for_each_particle([&](const Particle& particle) {
    hash = scramble(hash ^ (std::uint64_t{particle.id} << 8U | particle.material));
    for (int axis = 0; axis < 3; ++axis) {
      hash = scramble(hash ^ std::bit_cast<std::uint64_t>(particle.position[axis]));
      hash = scramble(hash ^ std::bit_cast<std::uint32_t>(particle.velocity[axis]));
    }
  });
  return hash;
}

std::string World::backend_name() const { return parts_->simulation.backend().traits().name; }
std::string World::instruction_set() const {
  return parts_->simulation.backend().traits().instruction_set;
}
int World::threads() const { return parts_->simulation.backend().traits().threads; }

}  // namespace cruor
