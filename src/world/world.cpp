#include "world/world.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "math/random.hpp"
#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/parts.hpp"

namespace cruor {

World::World(const WorldDefinition& definition, const Execution& execution)
    : parts_(std::make_unique<Parts>(Layout(complete(definition)), execution)) {
  parts_->has_begun = false;
  parts_->pour(parts_->layout.definition.fluids);
  parts_->has_begun = true;
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

bool World::advance(double interval, const std::function<bool()>& keep_going) {
  if (!(interval > 0) || !std::isfinite(interval)) {
    throw InputError("interval", fmt::format("must be a positive time, not {}", interval));
  }
  return advance_to(time() + interval, keep_going);
}

bool World::advance_to(double end, const std::function<bool()>& keep_going) {
  check_range("time", end, {time(), 10 * max_time, "s"});
  while (time() < end) {
    if (keep_going && !keep_going()) return false;
    const double next_change =
        min(min(parts_->scenery.play(), parts_->organs.lead(end, parts_->theatre)),
            parts_->globe.lead());
    parts_->theatre.follow();
    parts_->simulation.step_towards(has_come(end, next_change) ? end : next_change);
    parts_->theatre.keep_up();
    parts_->senses.keep_up();
    parts_->blockages.keep_up();
  }
  parts_->scenery.play();
  parts_->globe.lead();
  return true;
}

const WorldDefinition& World::definition() const { return parts_->layout.definition; }
const Layout& World::layout() const { return parts_->layout; }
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
  const std::vector<std::uint64_t> emitted = parts_->emitted_by_sources();
  std::vector<LedgerRow> rows(state.materials.count);
  for (int material = 0; material < state.materials.count; ++material) {
    rows[material].initial = parts_->initial[material];
    rows[material].emitted = parts_->poured[material] + emitted[material];
    rows[material].suctioned = totals[state.totals.suctioned(material)];
    rows[material].drained = totals[state.totals.drained(material)];
    rows[material].escaped = totals[state.totals.escaped(material)];
  }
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
  statistics.memory = parts_->simulation.memory() + parts_->scenery.memory();
  statistics.particle_seconds = control.particle_seconds;
  statistics.retries = control.retries;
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
  readings.blockages = parts.blockages.readings();
  for (int drain = 0; drain < state.drains.count; ++drain) {
    readings.drain_volumes.push_back(volume *
                                     static_cast<double>(totals[state.totals.drain(drain)]));
  }
  readings.probes = parts.read_probes(per_second);
  for (int tool = 0; tool < state.tools.count; ++tool) {
    readings.tool_volumes.push_back(volume * static_cast<double>(totals[state.totals.tool(tool)]) +
                                    parts.organs.removed_by(tool));
  }
  for (int solid = 0; solid < state.solids.count; ++solid) {
    const Wrench impulse =
        impulse_between(parts.layout, state.totals, solid, parts.totals_read, totals);
    readings.solids.push_back({per_second * impulse.force, per_second * impulse.torque});
    readings.from_tissue.push_back(parts.organs.reaction(solid));
  }
  readings.operation = operation();
  if (const auto& eye = definition().eye) {
    if (!parts.eye_gauge) parts.eye_gauge.emplace(*eye, definition());
    parts.eye_gauge->observe(*this);
    readings.eye = {parts.globe.pressure(), parts.globe.vent_volumes(),
                    parts.eye_gauge->take_coverage()};
  }
  parts.totals_read = totals;
  parts.time_read = time();
  return readings;
}

Operation World::operation() const { return parts_->organs.operation(); }

std::vector<SurfaceMesh> World::surfaces(const SurfaceOptions& options) {
  if (!parts_->surfaces) parts_->surfaces.emplace(parts_->layout, parts_->simulation);
  return parts_->surfaces->extract(options);
}

Pose<double> World::solid_pose(std::size_t solid) const {
  return parts_->layout.world_pose(solid, time());
}

std::vector<Pose<double>> World::solid_poses() const {
  std::vector<Pose<double>> poses(definition().solids.size());
  for (std::size_t solid = 0; solid < poses.size(); ++solid) poses[solid] = solid_pose(solid);
  return poses;
}

NearestPoint World::nearest_point(std::size_t solid, Vec3d point) const {
  check_index("solids", solid, definition().solids.size());
  const Wall wall = parts_->scenery.nearest(static_cast<int>(solid), parts_->layout.place(point));
  return {cast<double>(wall.normal), wall.distance};
}

std::vector<Burn> World::burns() const {
  std::vector<Burn> burns;
  for (const auto& [solid, tissue] : parts_->theatre.tissues()) {
    for (const TissueHeat::Scar& scar : tissue.scars()) {
      const float degree = 0.5F * (min(scar.damage, 1.0F) + min(scar.boiling / 0.7F, 1.0F));
      if (degree <= 0.02F) continue;
      if (const auto spot =
              parts_->scenery.surface_at_rest(solid, scar.position, 0.6F * TissueHeat::voxel))
        burns.push_back(
            {solid, parts_->layout.origin + cast<double>(*spot), TissueHeat::voxel, degree});
    }
  }
  return burns;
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
