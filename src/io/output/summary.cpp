#include "io/output/summary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "io/output/ledger_entries.hpp"

namespace cruor {

std::string summary_json(const World& world, const Outcome& outcome) {
  using Json = nlohmann::ordered_json;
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
  // An error may quote a path that is not UTF-8.
  return summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cruor
