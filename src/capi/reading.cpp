// A world's numbers.

#include "capi/embedded_world.hpp"

using namespace cruor;
using namespace cruor::capi;

namespace {

static_assert(sizeof(RegionVolumes) == sizeof(cruor_region_volumes) &&
              offsetof(RegionVolumes, lost) == offsetof(cruor_region_volumes, lost));

cruor_wrench wrench_to_c(const Wrench& wrench) { return {to_c(wrench.force), to_c(wrench.torque)}; }

/// The engine's readings are by list, and an irrigation tool is in three of them.
void gather_by_entry(cruor_world& world, const Readings& taken) {
  const Entries& entries = world.entries;
  std::vector<cruor_reading>& rows = world.views.readings.entries;
  rows.clear();
  for (const cruor_handle solid : entries.solids()) {
    const std::size_t k = rows.size();
    rows.push_back({.entry = solid,
                    .liquid = wrench_to_c(taken.solids[k]),
                    .tissue = wrench_to_c(taken.from_tissue[k])});
  }
  const auto row_of_tool = [&](cruor_handle tool) { return &rows[entries.at(tool).index]; };
  for (std::size_t k = 0; k < taken.tool_volumes.size(); ++k)
    row_of_tool(entries.list(CRUOR_KIND_TOOL)[k])->volume = taken.tool_volumes[k];
  const std::vector<SourceDefinition>& sources = world.engine().definition().sources;
  for (std::size_t k = 0; k < sources.size(); ++k) {
    if (sources[k].of_tool)
      row_of_tool(entries.find(CRUOR_KIND_TOOL, sources[k].name))->volume = taken.source_volumes[k];
  }
  for (const cruor_handle source : entries.list(CRUOR_KIND_SOURCE))
    rows.push_back({.entry = source, .volume = taken.source_volumes[entries.at(source).index]});
  for (const cruor_handle drain : entries.list(CRUOR_KIND_DRAIN))
    rows.push_back({.entry = drain, .volume = taken.drain_volumes[entries.at(drain).index]});
  for (const cruor_handle probe : entries.list(CRUOR_KIND_PROBE))
    rows.push_back({.entry = probe, .value = taken.probes[entries.at(probe).index]});
}

const cruor_eye_reading* show_eye(Views& views, const EyeReadings& taken) {
  auto& [entries, breaks, vent_volumes, eye] = views.readings;
  const Coverage& coverage = taken.coverage;
  eye = {.pressure = taken.pressure,
         .fill = coverage.fill,
         .retina_share = coverage.retina_share,
         .wall_share = coverage.wall_share,
         .arc = coverage.arc,
         .pocket_volume = coverage.pocket_volume,
         .pocket_depth = coverage.pocket_depth,
         .axis = to_c(coverage.axis),
         .mean_shear = coverage.mean_shear,
         .peak_shear = coverage.peak_shear,
         .bubbles = coverage.bubbles,
         .resolved = coverage.is_resolved};
  breaks.clear();
  for (const BreakMargin& one : coverage.breaks) breaks.push_back({one.margin, one.uncertainty});
  show(breaks, eye.breaks, eye.break_count);
  show(vent_volumes = taken.vent_volumes, eye.vent_volumes, eye.vent_count);
  return &eye;
}

}  // namespace

cruor_status cruor_world_read_info(cruor_world* world, cruor_info* info) {
  return between_steps(world, [&] {
    const WorldDefinition& definition = world->engine().definition();
    need(info, "info") = {.time = world->engine().time(),
                          .spacing = definition.spacing,
                          .duration = world->duration,
                          .frame_rate = world->frame_rate,
                          .gravity = to_c(definition.room_gravity.value_or(definition.gravity)),
                          .backend = world->backend.c_str(),
                          .instruction_set = world->instruction_set.c_str(),
                          .threads = world->engine().threads()};
  });
}

cruor_status cruor_world_read_statistics(cruor_world* world, cruor_statistics* statistics) {
  return between_steps(world, [&] {
    const Statistics now = world->engine().statistics();
    need(statistics, "statistics") = {.steps = now.steps,
                                      .particle_steps = now.particle_steps,
                                      .particles = now.particles,
                                      .memory = now.memory,
                                      .mean_pressure_iterations = now.mean_pressure_iterations,
                                      .mean_compression = now.mean_compression};
  });
}

cruor_status cruor_world_read_hash(cruor_world* world, uint64_t* hash) {
  return between_steps(world, [&] { need(hash, "hash") = world->engine().state_hash(); });
}

cruor_status cruor_world_read_scene(cruor_world* world, const char* directory, const char** json) {
  return between_steps(world, [&] {
    world->views.scene = write_scene(world->hosted.scene(), path_of(directory ? directory : "."));
    need(json, "json") = world->views.scene.c_str();
  });
}

cruor_status cruor_world_read_ledger(cruor_world* world, const cruor_ledger_row** rows,
                                     size_t* count) {
  return between_steps(world, [&] {
    std::vector<cruor_ledger_row>& ledger = world->views.ledger;
    ledger.clear();
    for (const LedgerRow& row : world->engine().ledger()) {
      ledger.push_back({world->entries.list(CRUOR_KIND_MATERIAL)[ledger.size()], row.initial,
                        row.emitted, row.present, row.suctioned, row.drained, row.escaped});
    }
    show(ledger, need(rows, "rows"), need(count, "count"));
  });
}

cruor_status cruor_world_take_readings(cruor_world* world, cruor_readings* readings) {
  return between_steps(world, [&] {
    cruor_readings& shown = need(readings, "readings") = {};
    const Readings taken = world->engine().take_readings();
    gather_by_entry(*world, taken);
    show(world->views.readings.entries, shown.entries, shown.count);
    if (taken.eye) shown.eye = show_eye(world->views, *taken.eye);
  });
}

const cruor_reading* cruor_readings_find(const cruor_readings* readings, cruor_handle entry) {
  if (readings == nullptr) return nullptr;
  const std::span rows(readings->entries, readings->count);
  const auto found = std::ranges::find(rows, entry, &cruor_reading::entry);
  return found == rows.end() ? nullptr : &*found;
}

cruor_status cruor_world_read_operation(cruor_world* world, cruor_operation* operation) {
  return between_steps(world, [&] {
    cruor_operation& shown = need(operation, "operation");
    auto& [held, tissues] = world->views.operation;
    held = world->engine().operation();
    tissues.clear();
    for (const TissueReading& tissue : held.tissues) {
      tissues.push_back({world->entries.list(CRUOR_KIND_TISSUE)[tissues.size()], tissue.elements,
                         tissue.element_size, tissue.cut_area,
                         view_as<cruor_region_volumes>(tissue.regions), tissue.regions.size()});
    }
    shown = {.blood_lost = held.blood_lost,
             .bleeding = held.bleeding,
             .time_to_haemostasis = held.time_to_haemostasis.value_or(NAN),
             .tumour_initial = held.tumour_initial,
             .tumour_left = held.tumour_left,
             .healthy_removed = held.healthy_removed};
    show(tissues, shown.tissues, shown.tissue_count);
  });
}
