#include "world/parts.hpp"

#include <fmt/format.h>

#include "backend/cpu/threads.hpp"
#include "world/gauges.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

std::unique_ptr<JobSystem> threads_for_tissue(const WorldDefinition& world,
                                              const Execution& execution) {
  return world.tissues.empty() || execution.jobs ? nullptr : make_threads(execution.threads);
}

Execution sharing(Execution execution, JobSystem* jobs) {
  if (jobs != nullptr && execution.backend == BackendKind::cpu) execution.jobs = jobs;
  return execution;
}

}  // namespace

World::Parts::Parts(Layout given, const Execution& how, const Parts* earlier)
    : layout(std::move(given)),
      execution(how),
      own_jobs(threads_for_tissue(layout.definition, execution)),
      simulation(layout, sharing(execution, own_jobs.get())),
      organs(layout, simulation, scenery, own_jobs ? own_jobs.get() : execution.jobs,
             earlier ? &earlier->organs : nullptr),
      blockages(layout, simulation, execution.warn),
      initial(layout.definition.materials.size()),
      poured(initial.size()) {
  for (const ProbeDefinition& probe : layout.definition.probes) {
    if (!probe.shape) continue;
    if (!probe_regions.emplace_back(layout.region(*probe.shape)).has_inside()) {
      throw InputError(fmt::format("probes[{}].shape", &probe - layout.definition.probes.data()),
                       "the mesh is not closed, so it has no volume");
    }
  }
  totals_read = simulation.totals();
  probes_read.resize(simulation.state().probes.count);
}

std::vector<std::uint64_t> World::Parts::emitted_by_sources() const {
  std::vector<std::uint64_t> counts(initial.size());
  for (const Source& source : sources()) counts[source.material] += Source::released(source.flowed);
  return counts;
}

std::vector<Vec3f> World::Parts::positions() const {
  std::vector<Vec3f> live;
  for_each_particle(
      [&](const Particle& particle) { live.push_back(layout.place(particle.position)); });
  return live;
}

std::vector<double> World::Parts::read_probes(double per_second) {
  const std::vector<PressureProbe> now = simulation.copy_of(simulation.state().probes);
  const std::vector<ProbeDefinition>& probes = layout.definition.probes;
  const std::vector<Vec3f> live = probes.size() > now.size() ? positions() : std::vector<Vec3f>();
  std::vector<double> values;
  std::size_t pressure = 0, volume = 0;
  for (const ProbeDefinition& probe : probes) {
    if (probe.kind == ProbeKind::pressure) {
      const double mean = per_second * (now[pressure].impulse - probes_read[pressure].impulse);
      values.push_back(layout.definition.ambient_pressure + globe.pressure() + mean);
      ++pressure;
    } else if (probe.kind == ProbeKind::level) {
      values.push_back(level_over(layout, scenery, *probe.position, live));
    } else {
      values.push_back(volume_in(layout, probe_regions[volume++], live));
    }
  }
  probes_read = now;
  return values;
}

}  // namespace cruor
