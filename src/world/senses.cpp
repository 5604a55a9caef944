#include "world/senses.hpp"

#include <cmath>

#include "world/check.hpp"

namespace cruor {
namespace {

/// Totals wrap around, so only their differences mean anything.
double gained(const std::vector<std::uint64_t>& before, const std::vector<std::uint64_t>& after,
              int slot) {
  return static_cast<double>(static_cast<std::int64_t>(after[slot] - before[slot])) /
         Totals::impulse_unit;
}

}  // namespace

Wrench impulse_between(const Layout& layout, const Totals& slots, int solid,
                       const std::vector<std::uint64_t>& before,
                       const std::vector<std::uint64_t>& after) {
  const auto vector = [&](int slot) {
    return layout.particle_volume() * Vec3d{gained(before, after, slot),
                                            gained(before, after, slot + 1),
                                            gained(before, after, slot + 2)};
  };
  return {vector(slots.impulse(solid)),
          layout.definition.spacing * vector(slots.impulse(solid) + 3)};
}

std::shared_ptr<Haptics> Senses::open(int solid, const HapticOptions& options) {
  check_range("gain", options.gain, {0, 1e9});
  check_range("force_limit", options.force_limit, {0, 1e9, "N"});
  auto haptics = std::make_shared<Haptics>(options);
  add({solid, haptics});
  return haptics;
}

void Senses::take_over(const Senses& earlier) {
  for (Channel channel : earlier.channels_) {
    channel.solid = layout_.solid_index(earlier.layout_.definition.solids[channel.solid].name);
    if (channel.solid >= 0) {
      add(channel);
    } else if (const auto haptics = channel.haptics.lock()) {
      haptics->publish({});
    }
  }
}

void Senses::add(const Channel& channel) {
  channels_.push_back(channel);
  simulation_.set(&simulation_.state().solids[channel.solid].is_felt, true);
  totals_ = simulation_.totals();
  time_ = simulation_.control().time;
  steps_ = simulation_.control().steps;
}

void Senses::keep_up() {
  std::erase_if(channels_, [](const Channel& channel) { return channel.haptics.expired(); });
  const Control& control = simulation_.control();
  if (channels_.empty() || control.steps == steps_) return;
  const std::vector<std::uint64_t> totals = simulation_.totals();
  const std::vector<Solid> solids = simulation_.copy_of(simulation_.state().solids);
  const Totals& slots = simulation_.state().totals;
  const double seconds = control.time - time_, spacing = layout_.definition.spacing;
  // One step's force is rough, as particles come and go. A hand feels little above 20 Hz of this.
  const double renewal = 1 - std::exp(-seconds / 0.008);
  for (Channel& channel : channels_) {
    ForceModel& model = channel.model;
    const Solid& solid = solids[channel.solid];
    const auto follow = [&](Vec3d& mean, Vec3d now) { mean += renewal * (now - mean); };
    const Wrench impulse = impulse_between(layout_, slots, channel.solid, totals_, totals);
    const Wrench pressed = organs_.reaction(channel.solid);
    follow(model.wrench.force, impulse.force / seconds + pressed.force);
    follow(model.wrench.torque, impulse.torque / seconds + pressed.torque);
    follow(model.velocity, cast<double>(solid.velocity));
    follow(model.spin, cast<double>(solid.spin));
    model.pivot = layout_.origin + solid.motion.pivot;
    model.place =
        layout_.origin + cast<double>(solid.next.to_world(cast<float>(solid.motion.pivot)));
    const int slot = slots.wetted(channel.solid);
    const double wetted = gained(totals_, totals, slot);
    model.radius = spacing * sqrt(wetted / static_cast<double>(control.steps - steps_) / (4 * pi));
    model.viscosity = 1e-3 * gained(totals_, totals, slot + 1) / max(wetted, 1e-9);
    model.density = gained(totals_, totals, slot + 2) / max(wetted, 1e-9);
    model.reach = 2 * model.radius + 4 * spacing;
    if (const auto haptics = channel.haptics.lock()) haptics->publish(model);
  }
  totals_ = totals;
  time_ = control.time;
  steps_ = control.steps;
}

}  // namespace cruor
