// What lasts of a world, by the names of its entries.

#include "world/parts.hpp"
#include "world/saved_state.hpp"

namespace cruor {
namespace {

/// Lets `visit(archive, entry)` see and change each entry of a list in the back end.
template <class Entry, class Definition, class Visit>
void exchange_list(const Archive& archive, Simulation& simulation, const List<Entry>& list,
                   const std::vector<Definition>& definitions, Visit visit) {
  std::vector<Entry> entries = simulation.copy_of(list);
  for (std::size_t k = 0; k < entries.size(); ++k) visit(archive[definitions[k].name], entries[k]);
  if (archive.is_reading()) upload(simulation.backend(), list.items, entries);
}

void exchange_source(const Archive& archive, Source& source) {
  archive.value("flowed", source.flowed);
  archive.require(source.flowed >= 0 && source.flowed < 1e12, "flowed");
  int last_cause = static_cast<int>(source.blockage.last),
      cause = static_cast<int>(source.blockage.now);
  archive.value("owed", source.owed)
      .value("withheld", source.blockage.withheld)
      .value("blocked", cause)
      .value("last_blocked", last_cause)
      .require(source.owed >= 0 && source.owed < 1e7, "owed");
  archive.require(
      min(cause, last_cause) >= 0 && max(cause, last_cause) <= static_cast<int>(Blocked::full),
      "blocked");
  source.blockage.now = static_cast<Blocked>(cause);
  source.blockage.last = static_cast<Blocked>(last_cause);
  archive["opening"]
      .value("primed", source.primed)
      .value("wet", source.wet)
      .value("yield", source.yield)
      .value("capacity", source.capacity)
      .value("ceiling", source.ceiling)
      .value("pressed", source.pressed)
      .value("crowded", source.crowded)
      .value("openness", source.openness)
      .require(source.openness >= 0 && source.openness <= 2, "openness");
  archive.require(
      source.yield >= 0 && source.yield <= 1 && source.primed >= 0 && source.pressed >= 0,
      "opening");
}

void exchange_tool(const Archive& archive, Tool& tool) {
  archive.value("worked", tool.worked)
      .value("credit", tool.mouth.credit)
      .value("wet_until", tool.mouth.wet_until)
      .value("tissue_load", tool.electrode.tissue_load)
      .value("heat", tool.electrode.heat);
  tool.mouth.credit_next = tool.mouth.credit;
}

void exchange_totals(const Archive& archive, const char* name, const WorldDefinition& world,
                     const Totals& slots, std::vector<std::uint64_t>& totals) {
  for (int k = 0; k < slots.materials; ++k) {
    archive["materials"][world.materials[k].name][name]
        .value("escaped", totals[slots.escaped(k)])
        .value("drained", totals[slots.drained(k)])
        .value("suctioned", totals[slots.suctioned(k)]);
  }
  for (int k = 0; k < slots.drains; ++k)
    archive["drains"][world.drains[k].name].value(name, totals[slots.drain(k)]);
  for (int k = 0; k < slots.tools; ++k)
    archive["tools"][world.tools[k].name].value(name, totals[slots.tool(k)]);
  for (int k = 0; const SolidDefinition& solid : world.solids) {
    std::uint64_t* const first = &totals[slots.impulse(k++)];
    std::vector<std::uint64_t> impulse(first, first + 6);
    archive["solids"][solid.name].same_values(name, impulse);
    std::ranges::copy(impulse, first);
  }
}

}  // namespace

void World::Parts::exchange_ledger(const Archive& archive) {
  const WorldDefinition& world = layout.definition;
  const Totals& slots = simulation.state().totals;
  std::vector<std::uint64_t> totals = simulation.totals();
  exchange_totals(archive, "total", world, slots, totals);
  exchange_totals(archive, "total_read", world, slots, totals_read);
  if (archive.is_reading()) simulation.set_totals(totals);

  // What a source that is gone has emitted stays in the ledger, as if it had been poured.
  const std::vector<std::uint64_t> by_sources = emitted_by_sources();
  for (std::size_t k = 0; k < world.materials.size(); ++k) {
    std::uint64_t emitted = poured[k] + by_sources[k];
    archive["materials"][world.materials[k].name]
        .value("initial", initial[k])
        .value("emitted", emitted)
        .require(emitted >= by_sources[k], "emitted");
    poured[k] = emitted - by_sources[k];
  }
}

void World::Parts::exchange_readings(const Archive& archive) {
  const WorldDefinition& world = layout.definition;
  std::vector<ProbeDefinition> gauges = world.probes;
  std::erase_if(gauges, [](const auto& probe) { return probe.kind != ProbeKind::pressure; });
  std::size_t k = 0;
  exchange_list(archive["probes"], simulation, simulation.state().probes, gauges,
                [&](const Archive& own, PressureProbe& probe) {
                  own.value("impulse", probe.impulse).value("read", probes_read[k++].impulse);
                });
  archive.value("time_read", time_read);
  if (const Archive own = archive["eye"]["gauge"];
      archive.is_reading() && !own.is_missing() && world.eye)
    eye_gauge.emplace(*world.eye, world);
  if (eye_gauge) eye_gauge->exchange(archive["eye"]["gauge"]);
}

void World::Parts::exchange(const Archive& archive) {
  const WorldDefinition& world = layout.definition;
  simulation.exchange(archive, layout);
  const State& state = simulation.state();
  exchange_list(archive["sources"], simulation, state.sources, world.sources, exchange_source);
  exchange_list(archive["tools"], simulation, state.tools, world.tools, exchange_tool);
  exchange_ledger(archive);
  exchange_readings(archive);
  scenery.exchange(archive["solids"]);
  organs.exchange(archive);
  theatre.exchange(archive);
  globe.exchange(archive);
}

SavedState World::save() const {
  Parts& parts = *parts_;
  SavedState state{definition()};
  const Archive archive = Archive::writing(state.arrays);
  parts.exchange(archive);
  parts.layout.exchange(archive);

  // These are wanted before there is a layout.
  bool is_anchored = parts.simulation.control().next_id > 0 || parts.scenery.has_changed() ||
                     !parts.theatre.tissues().empty();
  bool is_default = state.definition.domain && state.definition.domain->is_default;
  archive["layout"]
      .value("origin", parts.layout.origin)
      .value("is_anchored", is_anchored)
      .value("has_default_domain", is_default);
  const std::vector<std::uint64_t> by_sources = parts.emitted_by_sources();
  for (std::size_t k = 0; const MaterialDefinition& material : definition().materials) {
    bool has_flowed = parts.initial[k] + parts.poured[k] + by_sources[k] > 0;
    archive["materials"][material.name].value("has_flowed", has_flowed);
    ++k;
  }
  return state;
}

}  // namespace cruor
