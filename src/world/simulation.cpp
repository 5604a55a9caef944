#include "world/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "physics/chambers.hpp"
#include "physics/wide.hpp"
#include "world/unstable.hpp"
#include "world/upload.hpp"

namespace cruor {
namespace {

constexpr std::size_t overhang = 32;  // vectors read a little past the last particle
constexpr std::size_t most_indices = 1 << 30;

/// Calls `visit` with each lasting array, on the back end and on the host.
template <class Host, class Visit>
void for_each_array(const Particles& held, Host& host, Visit visit) {
  visit(held.position, host.position);
  visit(held.velocity, host.velocity);
  visit(held.warm_start, host.warm_start);
  if (held.correction) visit(held.correction, host.correction);
  visit(held.id, host.id);
  visit(held.material, host.material);
  if (held.blend) visit(held.blend, host.blend);
  if (held.displacement) visit(held.displacement, host.displacement);
  if (held.rotation) visit(held.rotation, host.rotation);
  if (held.reserve) visit(held.reserve, host.reserve);
  if (held.condition) visit(held.condition, host.condition);
}

}  // namespace

Simulation::Simulation(const Layout& layout, const Execution& execution)
    : backend_(make_backend(execution)),
      scene_memory_(*backend_),
      particle_memory_(*backend_),
      list_memory_(*backend_) {
  state_ = upload_scene(layout, *backend_, scene_memory_);
  state_.lists.slots = 44;
  state_.wide_lists.slots = 136;
}

std::size_t Simulation::most_particles() const {
  // Beside the lists: the arrays, and the host's copy for output.
  const std::size_t bytes =
      (state_.settings.grips() ? 800 : 500) + sizeof(int) * state_.lists.slots +
      (state_.settings.has_tension ? 400 + sizeof(int) * state_.wide_lists.slots : 0);
  return std::min(backend_->traits().memory / bytes, most_indices);
}

void Simulation::reserve(std::size_t particles) {
  if (particles > most_particles()) {
    throw std::runtime_error(
        fmt::format("at {:.6g} s there are more particles than memory holds", control_.time));
  }
  const std::size_t capacity = (particles / 32 + 1) * 32, size = capacity + overhang;
  state_.capacity = 0;  // until all is allocated, which may fail
  particle_memory_.clear();
  list_memory_.clear();
  state_.particles = {};
  state_.sorted = {};
  const auto make = [&]<class... T>(T*&... arrays) {
    ((arrays = particle_memory_.make<T>(size)), ...);
  };
  Particles& held = state_.particles;
  make(held.position, held.velocity, held.warm_start, held.id, held.material);
  Sorted& sorted = state_.sorted;
  make(sorted.key, sorted.origin, sorted.position, sorted.velocity, sorted.clearance,
       sorted.inverse_density, sorted.id, sorted.material);
  Contacts& contacts = state_.contacts;
  make(contacts.count, contacts.share, contacts.rate);
  for (ContactColumn& column : contacts.column) make(column.limit, column.contact);
  Solve& solve = state_.solve;
  make(solve.free, solve.pressed, solve.pushed, solve.trial, solve.stiffness, solve.change);

  // Passes that end before the pressure solve begins borrow its arrays, and the sort's.
  const Settings& settings = state_.settings;
  state_.survey = {solve.pressed, solve.pushed, solve.trial};
  sorted.unsorted_key = reinterpret_cast<CellKey*>(solve.pushed);
  sorted.shear_rate = solve.change;
  contacts.drag = solve.free;
  const int row = settings.has_tension ? Bodies::widest : Body<ChamberSums>::size;
  state_.bodies = {sorted.origin, particle_memory_.make<std::uint64_t>(size * row), row};
  Surface& surface = state_.surface;
  if (settings.has_tension) {
    make(surface.outermost, surface.near, surface.other, surface.point, surface.normal,
         surface.curvature, surface.smoothed, surface.pull);
  }
  if (settings.seeps) make(state_.seepage.thin, state_.seepage.partner);
  if (settings.method == PressureMethod::dfsph) make(held.correction, sorted.correction);
  if (settings.has_forces()) make(state_.force, sorted.buoyancy);
  if (settings.grips()) make(state_.grip);
  if (settings.ages) make(held.condition, sorted.condition, sorted.influence);
  if (settings.jet_speed > 0) make(held.reserve, sorted.reserve);
  if (settings.thins || settings.mixes) make(held.blend, sorted.blend);
  if (settings.keeps_shape)
    make(held.displacement, held.rotation, sorted.displacement, sorted.rotation);
  if (settings.may_be_implicit()) {
    make(contacts.drag, state_.viscous.residual, state_.viscous.direction, state_.viscous.product);
  }
  make_lists(capacity);
}

void Simulation::make_lists(std::size_t capacity) {
  state_.capacity = 0;
  list_memory_.clear();
  const auto make = [&](NeighbourLists& lists, float radius, const std::uint8_t* wanted) {
    const std::size_t size = capacity + overhang;
    lists = {list_memory_.make<int>(size * lists.slots),
             list_memory_.make<int>(size),
             backend_->traits().list_width,
             lists.slots,
             radius,
             wanted};
  };
  const Settings& settings = state_.settings;
  make(state_.lists, settings.grid.radius, nullptr);
  if (settings.has_tension)
    make(state_.wide_lists, WideKernel{settings.spacing}.radius(), state_.surface.near);
  State grown = state_;
  grown.capacity = static_cast<int>(capacity);
  backend_->bind(grown);
  state_ = grown;
}

void Simulation::check_whole() const {
  if (state_.capacity == 0)
    throw std::runtime_error("this world ran out of memory, and its particles are lost");
}

void Simulation::set_particles(const HostParticles& particles) {
  const std::size_t count = particles.id.size();
  if (count >= static_cast<std::size_t>(state_.capacity)) reserve(count);
  for_each_array(state_.particles, particles, [&](auto* held, const auto& host) {
    if (!host.empty()) backend_->upload(held, host.data(), count * sizeof(*held));
  });
  control_.stored = static_cast<int>(count);
  control_.top_speed = 0;
  float lowest = huge, highest = -huge;
  for (std::size_t i = 0; i < count; ++i) {
    control_.next_id = std::max<std::uint64_t>(control_.next_id, particles.id[i] + 1ULL);
    if (particles.material[i] == Particles::removed) continue;
    control_.top_speed = max(control_.top_speed, length(particles.velocity[i].vector));
    const float potential = dot(state_.settings.gravity, particles.position[i].vector);
    lowest = min(lowest, potential);
    highest = max(highest, potential);
  }
  // No pressure is known yet, so expect that of one column as tall as the liquid.
  if (control_.steps == 0) control_.pressure_speed = sqrt(max(highest - lowest, 0.0F));
}

HostParticles Simulation::particles(int first, int count) const {
  check_whole();
  HostParticles particles;
  for_each_array(state_.particles, particles, [&](const auto* held, auto& host) {
    host = download(*backend_, held + first, count);
  });
  return particles;
}

void Simulation::take_steps(int count) {
  check_whole();
  backend_->upload(state_.control, &control_, sizeof(Control));
  for (int step = 0; step < count; ++step) backend_->step();
  backend_->download(&control_, state_.control, sizeof(Control));

  if (control_.halt == Halt::unstable) {
    throw Unstable(fmt::format("the liquid became unstable at {:.6g} s", control_.time));
  }
  if (control_.next_id > std::numeric_limits<std::uint32_t>::max()) {
    throw std::runtime_error("the sources have used up all 2^32 particle ids");
  }
  if (control_.halt == Halt::none) return;
  const std::size_t capacity = state_.capacity;
  if (control_.halt == Halt::needs_particles) {
    const HostParticles kept = particles(0, control_.stored);
    reserve(std::max(std::min(capacity * 3 / 2 + 1024, most_particles()), capacity + 1));
    set_particles(kept);
  } else {
    NeighbourLists& lists = control_.halt == Halt::needs_slots ? state_.lists : state_.wide_lists;
    const int fewer = std::exchange(lists.slots, (control_.longest_list + 3) / 4 * 4);
    if (capacity > most_particles()) {
      lists.slots = fewer;
      throw std::runtime_error(
          fmt::format("at {:.6g} s the neighbour lists outgrow memory", control_.time));
    }
    make_lists(capacity);
  }
  control_.halt = Halt::none;
}

void Simulation::settle() {
  constexpr int most_rounds = 100;
  const Settings settings = state_.settings;
  const Control before = control_;
  state_.settings.settling = true;
  state_.settings.solids_move = false;
  state_.settings.gravity = state_.settings.walled_gravity = {};
  backend_->bind(state_);
  control_.end_time = control_.time + settings.longest_step;
  float last = huge;
  for (int round = 0; round < most_rounds; ++round) {
    take_steps(1);
    const bool eased = control_.compression < 0.25F * settings.tolerance &&
                       control_.peak_compression < 5 * settings.tolerance;
    if (control_.stepping == 0) continue;
    // A full container never gets quite there.
    const bool stalled = round > 10 && control_.compression > 0.98F * last &&
                         control_.compression < settings.tolerance;
    if (eased || stalled) break;
    last = control_.compression;
  }
  const bool sealed = control_.sealed;
  control_ = before;
  control_.sealed = sealed;
  state_.settings = settings;
  backend_->bind(state_);
}

void Simulation::step_towards(double end_time) {
  control_.end_time = end_time;
  const double left =
      control_.natural_step > 0 ? (end_time - control_.time) / control_.natural_step : 1;
  take_steps(static_cast<int>(std::clamp<double>(std::ceil(left), 1, backend_->traits().queue)));
}

void Simulation::update_materials(const Layout& layout) {
  // Other values may call for other arrays.
  const HostParticles kept = particles();
  upload_materials(layout, state_, *backend_);
  reserve(state_.capacity - 1);
  set_particles(kept);
}

void Simulation::update_motion(const Layout& layout, int solid) {
  Keyframe*& keys = live_keys_[solid];
  if (keys == nullptr) keys = scene_memory_.make<Keyframe>(2);
  upload(*backend_, keys, layout.keyframes[solid]);
  Motion motion = layout.motion(solid);
  motion.keys = keys;
  set(&state_.solids[solid].motion, motion);
  if (!std::exchange(state_.settings.solids_move, true)) backend_->bind(state_);
}

void Simulation::set_gravity(Vec3f gravity) {
  if (length_squared(gravity - state_.settings.gravity) == 0) return;
  state_.settings.gravity = state_.settings.walled_gravity = gravity;
  backend_->bind(state_);
}

void Simulation::drain(int index, int material) {
  set(state_.particles.material + index, Particles::removed);
  std::uint64_t* const total = state_.totals.stripes + state_.totals.drained(material);
  set(total, download(*backend_, total, 1)[0] + 1);
}

std::vector<std::uint64_t> Simulation::totals() const {
  const Totals& totals = state_.totals;
  const std::size_t stride = totals.stride;
  std::vector<std::uint64_t> sums =
      download(*backend_, totals.stripes, totals.stripe_count * stride);
  for (std::size_t k = stride; k < sums.size(); ++k) sums[k % stride] += sums[k];
  sums.resize(stride);
  return sums;
}

}  // namespace cruor
