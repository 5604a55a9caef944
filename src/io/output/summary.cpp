#include "io/output/summary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "io/output/break_json.hpp"
#include "io/output/eye_figures.hpp"
#include "io/output/ledger_entries.hpp"
#include "world/tissues.hpp"

namespace cruor {
namespace {

using Json = nlohmann::ordered_json;

Json operation_of(const World& world) {
  const Operation operation = world.operation();
  const auto& haemostasis = operation.time_to_haemostasis;
  Json json{{"blood_lost_ml", millilitres_per_m3 * operation.blood_lost},
            {"bleeding_ml_per_min", 60 * millilitres_per_m3 * operation.bleeding},
            {"time_to_haemostasis_s", haemostasis ? Json(*haemostasis) : Json()},
            {"tumour_initial_ml", millilitres_per_m3 * operation.tumour_initial},
            {"tumour_left_ml", millilitres_per_m3 * operation.tumour_left},
            {"healthy_removed_ml", millilitres_per_m3 * operation.healthy_removed}};
  for (std::size_t k = 0; const TissueReading& reading : operation.tissues) {
    const TissueEntry& tissue = world.definition().tissues[k++];
    Json& own = json["tissues"][tissue.name] = {{"elements", reading.elements},
                                                {"element_size_m", reading.element_size},
                                                {"cut_area_m2", reading.cut_area}};
    for (std::size_t region = 0; const RegionVolumes& volumes : reading.regions) {
      own["volume_ml"][region_name(tissue, region++)] = {
          {"initial", millilitres_per_m3 * volumes.initial},
          {"left", millilitres_per_m3 * volumes.left},
          {"removed", millilitres_per_m3 * volumes.removed},
          {"lost", millilitres_per_m3 * volumes.lost}};
    }
  }
  return json;
}

Json eye_of(const EyeDefinition& eye, const EyeReadings& readings) {
  Json json;
  for (const EyeFigure& figure : eye_figures) json[figure.name] = figure.of(readings);
  json["is_resolved"] = readings.coverage.is_resolved;
  json["breaks"] = Json::object();
  for (std::size_t k = 0; const BreakMargin& tear : readings.coverage.breaks)
    json["breaks"][eye.breaks[k++].name] = figures_of(tear);
  return json;
}

}  // namespace

std::string summary_json(const World& world, const Outcome& outcome) {
  const Statistics statistics = world.statistics();
  Json summary;
  summary["status"] = outcome.status();
  if (!outcome.error.empty()) summary["error"] = outcome.error;
  summary["interrupted"] = outcome.interrupted;
  summary["simulated_s"] = world.time();
  summary["step_wall_s"] = outcome.step_wall_seconds;
  summary["output_wall_s"] = outcome.output_wall_seconds;
  summary["steps"] = statistics.steps;
  summary["particle_steps"] = statistics.particle_steps;
  summary["particles"] = statistics.particles;
  summary["mean_pressure_iterations"] = statistics.mean_pressure_iterations;
  summary["mean_compression"] = statistics.mean_compression;
  summary["backend"] = world.backend_name();
  summary["instruction_set"] = world.instruction_set();
  summary["threads"] = world.threads();
  // As text, since many JSON readers keep only 53 bits of a number.
  summary["state_hash"] = fmt::format("{:016x}", world.state_hash());

  summary["materials"] = Json::array();
  summary["volume_ml"] = Json::object();
  const WorldDefinition& definition = world.definition();
  for (std::size_t material = 0; const LedgerRow& row : world.ledger()) {
    const std::string& name = definition.materials[material++].name;
    summary["materials"].push_back(name);
    for (const LedgerEntry& entry : ledger_entries) {
      summary["volume_ml"][name][entry.name] =
          particle_millilitres(definition) * static_cast<double>(row.*entry.count);
    }
  }
  summary["blocked_sources"] = Json::object();
  for (std::size_t source = 0; const Blockage& blockage : outcome.blockages) {
    const std::string& name = definition.sources[source++].name;
    if (blockage.withheld == 0) continue;
    summary["blocked_sources"][name] = {{"cause", name_of(blockage.last)},
                                        {"is_blocked", blockage.now != Blocked::no},
                                        {"withheld_ml", millilitres_per_m3 * blockage.withheld}};
  }
  if (!definition.tissues.empty()) summary["operation"] = operation_of(world);
  if (definition.eye && outcome.eye) summary["eye"] = eye_of(*definition.eye, *outcome.eye);
  // An error may quote a path that is not UTF-8.
  return summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cruor
