// Overlaps that a host makes are eased in no time, and leave no speed behind.

#include <algorithm>
#include <numeric>
#include <tuple>

#include "math/random.hpp"
#include "world/simulation.hpp"

namespace cruor {
namespace {

/// The indices of the live particles, in the order of `key(index)`.
template <class Key>
std::vector<std::size_t> live_in_order(const HostParticles& particles, Key key) {
  std::vector<std::size_t> order(particles.id.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return particles.material[i] == Particles::removed; });
  std::ranges::stable_sort(order, {}, key);
  return order;
}

/// Two on the very same spot feel the same forces, and none from each other, so would never part.
void part_twins(HostParticles& particles, float spacing) {
  const auto place = [&](std::size_t i) {
    const Vec3f at = particles.position[i].vector;
    return std::tuple(at.z, at.y, at.x);
  };
  const std::vector<std::size_t> order = live_in_order(particles, place);
  for (std::size_t k = order.size(); k-- > 1;) {
    if (place(order[k]) == place(order[k - 1]))
      particles.position[order[k]].vector +=
          0.01F * spacing * noise_vector(0, particles.id[order[k]]);
  }
}

bool lie_near(const HostParticles& some, const HostParticles& others, float spacing) {
  Bounds<float> box;
  for (const Record& position : some.position) box.include(position.vector);
  return std::ranges::any_of(others.position, [&](const Record& position) {
    return box.distance_squared(position.vector) < square(spacing);
  });
}

}  // namespace

bool Simulation::settle(float harmless) {
  constexpr int most_rounds = 100;
  const Settings settings = state_.settings;
  state_.settings.settling = true;
  state_.settings.solids_move = false;
  state_.settings.gravity = state_.settings.walled_gravity = {};
  backend_->bind(state_);
  control_.end_time = control_.time + settings.longest_step;
  control_.jammed = false;
  control_.ceiling = huge;
  float last = huge;
  for (int round = 0; round < most_rounds; ++round) {
    take_steps(1);
    const bool eased = control_.compression < 0.25F * settings.tolerance &&
                       control_.peak_compression < 5 * settings.tolerance;
    if (control_.stepping == 0) continue;
    if (last == huge && control_.peak_compression < harmless) return false;
    // A full container never gets quite there.
    const bool stalled = round > 10 && control_.compression > 0.98F * last &&
                         control_.compression < settings.tolerance;
    if (eased || stalled) break;
    last = control_.compression;
  }
  return true;
}

void Simulation::ease(HostParticles& some, float harmless) {
  const Settings settings = state_.settings;
  const std::vector<std::uint64_t> sums = totals();
  const Control before = control_;
  const auto go_back = [&] {
    control_ = before;
    state_.settings = settings;
    backend_->bind(state_);
    set_totals(sums);
  };
  HostParticles bare{.position = some.position, .id = some.id, .material = some.material};
  part_twins(bare, settings.spacing);
  for (const Record& velocity : some.velocity) bare.velocity.push_back({{{}, velocity.scalar}});
  bool moved = false;
  try {
    set_particles(std::move(bare));
    moved = settle(harmless);
    bare = particles();
  } catch (const std::exception&) {
    go_back();
    throw;
  }
  const bool sealed = control_.sealed;
  go_back();
  control_.sealed |= sealed;
  if (!moved) return;
  const auto from = live_in_order(bare, [&](std::size_t i) { return bare.id[i]; });
  const auto to = live_in_order(some, [&](std::size_t i) { return some.id[i]; });
  const bool needs_blends = some.blend.empty() && !bare.blend.empty();
  if (needs_blends) some.blend.resize(some.id.size());
  for (std::size_t k = 0; k < to.size(); ++k) {
    if (needs_blends) some.blend[to[k]] = bare.blend[from[k]];
    some.position[to[k]].vector = bare.position[from[k]].vector;
    some.velocity[to[k]].scalar = bare.velocity[from[k]].scalar;
  }
}

/// They settle alone, so that liquid which they do not overlap is left just as it was.
void Simulation::add_particles(HostParticles added) {
  constexpr float slight_overlap = 0.1F;
  HostParticles old = particles();
  try {
    ease(added, 0);
    const bool may_overlap = lie_near(added, old, state_.settings.spacing);
    HostParticles all = old;
    all.for_each_array(
        [](auto& own, auto& more) {
          own.insert(own.end(), more.begin(), more.end());
          more = {};
        },
        added);
    if (may_overlap) ease(all, slight_overlap);
    set_particles(std::move(all));
  } catch (const std::exception&) {
    set_particles(std::move(old));
    throw;
  }
}

void Simulation::resettle(HostParticles moved) {
  HostParticles old = particles();
  try {
    ease(moved, 0);
    set_particles(std::move(moved));
  } catch (const std::exception&) {
    set_particles(std::move(old));
    throw;
  }
}

}  // namespace cruor
