#include "world/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "physics/chambers.hpp"
#include "physics/wide.hpp"
#include "world/unstable.hpp"
#include "world/upload.hpp"

namespace cruor {
namespace {

constexpr std::size_t overhang = 32;  // vectors read a little past the last particle
constexpr std::size_t most_indices = 1 << 30;

/// All of the settings that decides which arrays there are.
auto arrays_for(const Settings& settings) {
  return std::tuple(settings.has_tension, settings.seeps, settings.has_forces(), settings.ages,
                    settings.jet_speed > 0, settings.thins || settings.mixes, settings.keeps_shape,
                    settings.may_be_implicit());
}

std::string cause_of(Fault fault) {
  if (fault == Fault::too_fast) return fmt::format("it would move at over {} m/s", speed_of_sound);
  if (fault == Fault::crushed) return "it is being crushed, with nowhere to go";
  return "a speed or a pressure is not a finite number";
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
  control_.time = layout.start;
  reserve(0);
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

void Simulation::set_particles(HostParticles particles) {
  const std::size_t count = particles.id.size();
  if (count >= static_cast<std::size_t>(state_.capacity)) reserve(count);
  particles.for_each_array(
      [&](auto& host, auto* held) {
        if (held == nullptr) return;
        host.resize(count);
        upload(*backend_, held, host);
      },
      state_.particles);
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
  particles.for_each_array(
      [&](auto& host, const auto* held) {
        if (held != nullptr) host = download(*backend_, held + first, count);
      },
      state_.particles);
  return particles;
}

void Simulation::take_steps(int count) {
  check_whole();
  backend_->upload(state_.control, &control_, sizeof(Control));
  for (int step = 0; step < count; ++step) backend_->step();
  backend_->download(&control_, state_.control, sizeof(Control));

  if (control_.halt == Halt::unstable) {
    control_.halt = Halt::none;
    throw Unstable(fmt::format("the liquid became unstable at {:.6g} s, even in shorter steps: {}",
                               control_.time, cause_of(control_.fault)));
  }
  if (control_.next_id > std::numeric_limits<std::uint32_t>::max()) {
    throw std::runtime_error("the sources have used up all 2^32 particle ids");
  }
  if (control_.halt == Halt::none) return;
  const std::size_t capacity = state_.capacity;
  if (control_.halt == Halt::needs_particles) {
    HostParticles kept = particles(0, control_.stored);
    reserve(std::max(std::min(capacity * 3 / 2 + 1024, most_particles()), capacity + 1));
    set_particles(std::move(kept));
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

void Simulation::forget_clearances() {
  std::vector<Record> velocities = download(*backend_, state_.particles.velocity, control_.stored);
  for (Record& velocity : velocities) velocity.scalar = -state_.settings.spacing;
  upload(*backend_, state_.particles.velocity, velocities);
}

void Simulation::step_towards(double end_time) {
  control_.end_time = end_time;
  const double left =
      control_.natural_step > 0 ? (end_time - control_.time) / control_.natural_step : 1;
  take_steps(static_cast<int>(std::clamp<double>(std::ceil(left), 1, backend_->traits().queue)));
}

void Simulation::update_materials(const Layout& layout) {
  check_whole();
  const auto arrays = arrays_for(state_.settings);
  upload_materials(layout, state_, *backend_);
  if (arrays == arrays_for(state_.settings)) return backend_->bind(state_);
  HostParticles kept = particles();
  reserve(state_.capacity - 1);
  set_particles(std::move(kept));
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

void Simulation::drain(const std::vector<int>& indices) {
  if (indices.empty()) return;
  std::vector<std::uint8_t> materials =
      download(*backend_, state_.particles.material, control_.stored);
  std::vector<std::uint64_t> sums = totals();
  for (const int i : indices)
    ++sums[state_.totals.drained(std::exchange(materials[i], Particles::removed))];
  upload(*backend_, state_.particles.material, materials);
  set_totals(std::move(sums));
}

void Simulation::set_totals(std::vector<std::uint64_t> totals) {
  totals.resize(totals.size() * state_.totals.stripe_count);
  upload(*backend_, state_.totals.stripes, totals);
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
