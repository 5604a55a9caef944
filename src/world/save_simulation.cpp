// What lasts of a simulation: its particles, and the counts and decisions of its steps.

#include <algorithm>

#include "state/archive.hpp"
#include "world/simulation.hpp"
#include "world/upload.hpp"

namespace cruor {
namespace {

constexpr float fastest = 1e4F, farthest = 1e8F;  // m/s and m, far beyond any scene's

void exchange(const Archive& archive, Control& control) {
  archive.value("time", control.time)
      .value("step", control.step)
      .value("natural_step", control.natural_step)
      .value("horizon", control.horizon)
      .value("easing_time", control.easing_time)
      .value("top_speed", control.top_speed)
      .value("pressure_speed", control.pressure_speed)
      .value("head", control.head)
      .value("ceiling", control.ceiling)
      .value("overload", control.overload)
      .value("strained", control.strained)
      .value("jammed", control.jammed)
      .value("failures", control.failures)
      .value("retries", control.retries)
      .value("warm", control.warm)
      .value("thickest_clot", control.thickest_clot)
      .value("sealed", control.sealed)
      .value("all_sealed", control.all_sealed)
      .value("lowest_surface", control.lowest_surface)
      .value("jump", control.jump)
      .value("imbalance", control.imbalance)
      .value("next_id", control.next_id)
      .value("eigenvalue", control.eigenvalue)
      .value("shove", control.shove)
      .value("boldness", control.boldness)
      .value("compression", control.compression)
      .value("peak_compression", control.peak_compression)
      .value("leniency", control.leniency)
      .value("renewal", control.renewal)
      .value("steps", control.steps)
      .value("particle_steps", control.particle_steps)
      .value("iterations", control.iterations)
      .value("particle_seconds", control.particle_seconds)
      .value("compression_seconds", control.compression_seconds);
  bool is_cold = control.fault != Fault::none;
  archive.value("is_cold", is_cold);
  if (archive.is_reading()) control.fault = is_cold ? Fault::not_finite : Fault::none;
  const auto is_share = [](float share) { return share > 1e-6F && share <= 1; };
  archive.require(is_share(control.boldness), "boldness");
  archive.require(control.failures >= 0 && control.overload >= 0 && control.overload < 100,
                  "failures");
  archive.require(control.leniency >= least_leniency, "leniency");
  archive.require(control.top_speed < fastest && control.pressure_speed < fastest, "top_speed");
}

void exchange(const Archive& archive, HostParticles& particles) {
  archive.values("id", particles.id)
      .values("material", particles.material)
      .values<float>("position", particles.position)
      .values<float>("velocity", particles.velocity)
      .values("warm_start", particles.warm_start)
      .values("correction", particles.correction)
      .values<float>("blend", particles.blend)
      .values<float>("displacement", particles.displacement)
      .values<float>("rotation", particles.rotation)
      .values<float>("reserve", particles.reserve);
  archive.table("condition", particles.condition)("warmth", &Condition::warmth)(
      "hops", &Condition::hops)("solid", &Condition::solid)("age", &Condition::age)(
      "damage", &Condition::damage)("strain", &Condition::strain)("weakness", &Condition::weakness);
}

void check(const Archive& archive, HostParticles& particles, std::size_t materials) {
  const std::size_t count = particles.id.size();
  archive.require(particles.material.size() == count && particles.position.size() == count, "id");
  particles.for_each_array([&](const auto& array) {
    archive.require(array.empty() || array.size() == count, "the arrays' lengths");
  });
  for (std::size_t i = 0; i < count; ++i) {
    if (particles.material[i] == Particles::removed) continue;
    archive.require(particles.material[i] < materials, "material");
    archive.require(length(particles.position[i].vector) < farthest, "position");
    archive.require(particles.velocity.empty() || length(particles.velocity[i].vector) < fastest,
                    "velocity");
  }
}

/// A clot is let go if the solid that held it is gone. `solids` has the new index of each old one.
void rehang_clots(std::vector<Condition>& conditions, const std::map<int, int>& solids) {
  for (Condition& condition : conditions) {
    const auto holder = solids.find(condition.solid);
    if (holder == solids.end()) condition.hops = 0;
    condition.solid = static_cast<short>(holder == solids.end() ? 0 : holder->second);
  }
}

}  // namespace

void Simulation::exchange(const Archive& archive, const Layout& layout) {
  std::map<int, int> solids;
  for (int s = 0; const SolidDefinition& solid : layout.definition.solids) {
    int index = archive.is_reading() ? -1 : s;
    archive["solids"][solid.name]["form"].value("index", index);
    if (index >= 0) solids[index] = s;
    ++s;
  }
  HostParticles held = archive.is_reading() ? HostParticles{} : particles();
  cruor::exchange(archive["particles"], held);

  // A step that finds no room takes a place in a queue of steps, so the room is state too.
  int capacity = state_.capacity, slots = state_.lists.slots, wide_slots = state_.wide_lists.slots;
  archive["room"].value("particles", capacity).value("slots", slots).value("wide", wide_slots);
  if (archive.is_reading()) {
    check(archive["particles"], held, layout.definition.materials.size());
    rehang_clots(held.condition, solids);
    state_.lists.slots = std::clamp(slots / 4 * 4, state_.lists.slots, 1024);
    state_.wide_lists.slots = std::clamp(wide_slots / 4 * 4, state_.wide_lists.slots, 1024);
    if (!held.reserve.empty()) state_.settings.jet_speed = 1;  // so that jets in flight go on
    upload_materials(layout, state_, *backend_);
    const std::size_t count = held.id.size();
    reserve(std::clamp<std::size_t>(std::max(capacity, 1) - 1, count, 4 * count + 4096));
    set_particles(std::move(held));
  }
  cruor::exchange(archive["control"], control_);
}

}  // namespace cruor
