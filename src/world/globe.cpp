#include "world/globe.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "eye/check_operation.hpp"
#include "eye/posture.hpp"
#include "eye/pressure.hpp"
#include "world/check.hpp"
#include "world/scenery.hpp"
#include "world/vessels.hpp"

namespace cruor {
namespace {

constexpr double interval = 0.02;    // s
constexpr float mouth_reach = 2.5F;  // spacings

/// The shares of their flows that go in, and out, at a pressure. Each fades over its last tenth.
double inward_share(const PressureLaw& law, double pressure) {
  return clamp(10 * (1 - pressure / law.stall), 0.0, 1.0);
}
double outward_share(double pressure) {
  return clamp(10 * (pressure / collapse_pressure - 1), 0.0, 1.0);
}

/// A source's drive against a pressure in the eye.
Drive opposed(Drive drive, const PressureLaw& law, double pressure) {
  const double share = inward_share(law, pressure);
  if (share == 0) return {};
  return {share * drive.flow, drive.pressure, drive.ambient + pressure, drive.linear / share,
          drive.quadratic / square(share)};
}

/// Particles a second through a vent.
double outflow(Drive drive, double pressure) {
  drive.pressure = pressure;
  return outward_share(pressure) * drive.flow_at(1);
}

/// Gives copies of sources or tools keys that the host can read. They last as long as the result.
template <class Entry>
std::vector<std::vector<Activation>> fetch_keys(Backend& backend, std::vector<Entry>& entries) {
  std::vector<std::vector<Activation>> keys;
  for (Entry& entry : entries) {
    Schedule& schedule = entry.schedule;
    schedule.keys = keys.emplace_back(download(backend, schedule.keys, schedule.count)).data();
  }
  return keys;
}

}  // namespace

Globe::Globe(const Layout& layout, Simulation& simulation)
    : layout_(layout),
      simulation_(simulation),
      eye_(layout.definition.eye ? &*layout.definition.eye : nullptr),
      has_flows_(has_flows(layout.definition)),
      wall_(layout.solid_index("eye")),
      efforts_(layout.definition.tools.size(), 1) {
  for (std::size_t k = 0; eye_ != nullptr && k < eye_->vents.size(); ++k) {
    const Vec3f mouth = layout.place(eye_->vents[k].position);
    for (std::size_t s = 0; s < layout.solids.size(); ++s) {
      if (layout.definition.solids[s].of_eye &&
          layout.solids[s].nearest(mouth).distance < -0.5F * layout.spacing)
        throw InputError(indexed("eye.vents", k) + ".position", "is outside the vitreous cavity");
    }
    vents_.push_back({mouth});
  }
}

double Globe::lead() {
  constexpr double never = std::numeric_limits<double>::max();
  if (eye_ == nullptr) return never;
  const double now = simulation_.control().time;
  if (!has_come(next_, now)) return next_;

  const double strength = length(layout_.definition.gravity);
  simulation_.set_gravity(cast<float>(strength * down_at(*eye_, now + interval / 2)));
  const bool will_turn = !eye_->posture.empty() && now < eye_->posture.back().time;
  next_ = has_flows_ || will_turn ? now + interval : never;
  if (has_flows_) {
    HostParticles particles = simulation_.particles();
    vent(particles, now - std::exchange(time_, now));
    meter(particles);
  }
  return next_;
}

std::vector<int> Globe::particles_near(const HostParticles& particles, Vec3f point,
                                       float radius) const {
  const auto distance = [&](int i) { return length_squared(particles.position[i].vector - point); };
  std::vector<int> near;
  for (int i = 0; i < std::ssize(particles.id); ++i) {
    if (particles.material[i] != Particles::removed && distance(i) < square(radius))
      near.push_back(i);
  }
  std::ranges::stable_sort(near, {}, distance);
  return near;
}

const MaterialDefinition& Globe::material_at(const HostParticles& particles, Vec3f point) const {
  const std::vector<int> near = particles_near(particles, point, mouth_reach * layout_.spacing);
  return layout_.definition
      .materials[near.empty() ? layout_.material_index(eye_->liquid) : particles.material[near[0]]];
}

void Globe::vent(HostParticles& particles, double seconds) {
  const Pose<float> pose = layout_.pose(wall_, time_);
  const int agent = layout_.material_index(eye_->agent);
  std::vector<int> vented;
  for (Outflow& own : vents_) {
    own.flowed += seconds * own.rate;
    const Vec3f mouth = pose.to_world(own.mouth);
    // A fast vent reaches far enough to find all that has flowed, even on a wall.
    const auto due = static_cast<float>(Source::released(own.flowed) - own.taken);
    const float reach = (mouth_reach + std::cbrt(due)) * layout_.spacing;
    for (const int i : particles_near(particles, mouth, reach)) {
      if (own.taken >= Source::released(own.flowed)) break;
      // Oil that reaches the mouth does not pass at the rate that aqueous had.
      if ((particles.material[i] == agent) != own.has_agent) continue;
      particles.material[i] = Particles::removed;
      vented.push_back(i);
      ++own.taken;
    }
    // One that a solid covers has let out nothing.
    own.flowed = min(own.flowed, static_cast<double>(own.taken) + 0.499);
  }
  simulation_.drain(vented);
}

double Globe::added() const {
  const State& state = simulation_.state();
  const std::vector<std::uint64_t> totals = simulation_.totals();
  double count = unmetered_;
  for (const Source& source : simulation_.copy_of(state.sources)) count += source.flowed;
  for (int t = 0; const Tool& tool : simulation_.copy_of(state.tools)) {
    count -= static_cast<double>(totals[state.totals.tool(t)]) + tool.mouth.credit / efforts_[t];
    ++t;
  }
  for (const Outflow& own : vents_)
    count -= own.flowed + own.rate * (simulation_.control().time - time_);
  return count;
}

/// A wide vent settles the pressure within an interval, so the flows are those at the pressure
/// that the interval ends with (backward Euler).
void Globe::meter(const HostParticles& particles) {
  const WorldDefinition& world = layout_.definition;
  const PressureLaw& law = eye_->pressure_law;
  const State& state = simulation_.state();
  const double volume = layout_.particle_volume();
  std::vector<Source> sources = simulation_.copy_of(state.sources);
  std::vector<Tool> tools = simulation_.copy_of(state.tools);
  const auto source_keys = fetch_keys(simulation_.backend(), sources);
  const auto tool_keys = fetch_keys(simulation_.backend(), tools);

  for (std::size_t k = 0; k < vents_.size(); ++k) {
    const Vent& tube = eye_->vents[k];
    const Vec3f mouth = layout_.pose(wall_, time_).to_world(vents_[k].mouth);
    const MaterialDefinition& material = material_at(particles, mouth);
    vents_[k].has_agent = material.name == eye_->agent;
    vents_[k].drive = drive_through(material, tube.bore, tube.length, volume);
    vents_[k].drive.ambient = tube.pressure.value_or(law.pressure);
  }
  double sucked = 0;
  for (std::size_t t = 0; t < tools.size(); ++t) {
    if (tools[t].kind != ToolKind::suction) continue;
    const Vec3f tip = layout_.pose(tools[t].solid, time_).to_world(tools[t].tip);
    efforts_[t] = max(tools[t].mouth.strain * material_at(particles, tip).viscosity, 1.0);
    sucked += *world.tools[t].flow_rate / volume / efforts_[t] *
              tools[t].schedule.integral(time_, next_, [](double) { return 1; });
  }

  const auto gain_at = [&](double pressure) {
    double gain = -outward_share(pressure) * sucked;
    for (std::size_t k = 0; k < sources.size(); ++k) {
      sources[k].drive = opposed(drive_of(world, world.sources[k]), law, pressure);
      gain += sources[k].flow_during(time_, next_);
    }
    for (const Outflow& own : vents_) gain -= interval * outflow(own.drive, pressure);
    return gain;
  };
  const double held = added();
  double low = collapse_pressure, high = law.stall;
  for (int halving = 0; halving < 32; ++halving) {
    const double middle = (low + high) / 2;
    (added_volume_at(law, middle) / volume < held + gain_at(middle) ? low : high) = middle;
  }

  // The sides of the bracket are those on which a stalled flow is exactly nothing.
  for (std::size_t k = 0; k < sources.size(); ++k) {
    simulation_.set(&state.sources[static_cast<int>(k)].drive,
                    opposed(drive_of(world, world.sources[k]), law, high));
  }
  for (std::size_t t = 0; t < tools.size(); ++t) {
    if (tools[t].kind != ToolKind::suction) continue;
    simulation_.set(&state.tools[static_cast<int>(t)].rate,
                    outward_share(low) * *world.tools[t].flow_rate / volume);
  }
  for (Outflow& own : vents_) own.rate = outflow(own.drive, low);
}

double Globe::pressure() const {
  if (eye_ == nullptr) return 0;
  return intraocular_pressure(eye_->pressure_law, added() * layout_.particle_volume());
}

std::vector<double> Globe::vent_volumes() const {
  std::vector<double> volumes;
  volumes.reserve(vents_.size());
  for (const Outflow& own : vents_)
    volumes.push_back(layout_.particle_volume() * static_cast<double>(own.taken));
  return volumes;
}

}  // namespace cruor
