#pragma once

#include "math/random.hpp"
#include "physics/move.hpp"
#include "physics/wide.hpp"
#include "surgery/jets.hpp"
#include "surgery/outlets.hpp"

namespace cruor {

/// Adds one of the particles that the sources released during this step.
struct Emit {
  static constexpr const char* name = "sources";

  CRUOR_INLINE void operator()(const State& state, int newborn) const {
    const Settings& settings = state.settings;
    const Control& control = *state.control;
    int s = state.sources.count - 1;
    while (state.sources[s].first_newborn > newborn) --s;
    const Source& source = state.sources[s];
    const std::int64_t serial = Source::released(source.flowed) + newborn - source.first_newborn;
    const std::uint64_t id = control.next_id + newborn;

    Outlet outlet{};
    if (!find_open_outlet(state, source, serial, outlet)) {
      find_open_outlet(state, source, Source::released(source.flowed), outlet);
    }
    Vec3f velocity = carrier_velocity(state, source, outlet, outlet.position);
    const double flow = (source.flowed_next - source.flowed) / (control.next_time - control.time);
    velocity += static_cast<float>(source.advance * flow) * outlet.direction;

    // It left part of the way through the step. Jitter keeps a stream from stacking in a line.
    const auto since = static_cast<float>(source.flowed_next - 0.5 - static_cast<double>(serial));
    const Vec3f jitter = noise_vector(settings.seed, id);
    const Vec3f way = source.advance * since * outlet.direction + 0.03F * settings.spacing * jitter;
    Flight flight{outlet.position + way, velocity, {}};
    if (source.flying) {
      const auto section = static_cast<float>(flow) * settings.spacing * square(settings.spacing) /
                           (0.3F * settings.jet_speed);
      flight.reserve.scalar = sqrt(section / static_cast<float>(pi));
      flight.position = outlet.position;
      flight.fly(state, static_cast<std::uint32_t>(id), way);
    } else {
      // Particles that were born on the very same spot could never part.
      Vec3f shorter = way;
      for (int halving = 0; halving < 8 && is_barred(state, outlet.position, flight.position);
           ++halving) {
        shorter = halving < 7 ? 0.5F * shorter : Vec3f{};
        flight.position = outlet.position + shorter;
      }
    }
    if (source.jets && newborn == source.first_newborn) {
      state.sources[s].crowded = !has_room_to_fly(state, outlet.position, velocity);
    }

    const int i = control.count + newborn;
    const Particles& to = state.particles;
    to.position[i] = {{wrapped(settings, flight.position), 0}};
    to.velocity[i] = {{flight.velocity, 0}};
    if (to.reserve) to.reserve[i] = flight.reserve;
    if (to.condition) to.condition[i] = {};
    to.warm_start[i] = 0;
    if (to.correction) to.correction[i] = 0;
    if (to.blend) to.blend[i] = {state.materials[source.material].viscosity, 0, 1};
    if (settings.keeps_shape) join_shape(state, i, flight.position, source.material);
    to.id[i] = static_cast<std::uint32_t>(id);
    to.material[i] = static_cast<std::uint8_t>(source.material);
  }

 private:
  /// It takes on the displacement of what is around it, or it would be born under strain.
  static CRUOR_INLINE void join_shape(const State& state, int i, Vec3f position, int material) {
    const Particles& to = state.particles;
    Vec3f sum{};
    float total = 1e-20F, heaviest = 0;
    Record rotation{};
    for_each_within(
        state, position, WideKernel{state.settings.spacing}.radius(),
        [&](int j, Vec3f offset) __attribute__((always_inline)) {
          if (state.sorted.material[j] != material) return;
          const float weight = state.settings.kernel.value(length_squared(offset)) + 1e-6F;
          sum += weight * to.displacement[j].vector;
          total += weight;
          if (weight > heaviest) heaviest = weight, rotation = to.rotation[j];
        });
    to.displacement[i] = {{sum / total, 0}};
    to.rotation[i] = rotation;
  }
};

}  // namespace cruor
