#pragma once

#include "math/random.hpp"
#include "physics/move.hpp"
#include "physics/sorting.hpp"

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

    Outlet outlet = source.outlets[serial % source.outlet_count];
    Vec3f velocity{};
    if (source.solid >= 0) {
      const Solid& solid = state.solids[source.solid];
      outlet = {solid.next.to_world(outlet.position), solid.next.rotation(outlet.direction)};
      velocity = solid.velocity_at(outlet.position);
    }
    const double flow = (source.flowed_next - source.flowed) / (control.next_time - control.time);
    velocity += static_cast<float>(source.advance * flow) * outlet.direction;

    // It left part of the way through the step. Jitter keeps a stream from stacking in a line.
    const auto since = static_cast<float>(source.flowed_next - 0.5 - static_cast<double>(serial));
    const Vec3f jitter{noise(settings.seed, 3 * id), noise(settings.seed, 3 * id + 1),
                       noise(settings.seed, 3 * id + 2)};
    const Vec3f position =
        find_room(state, outlet,
                  source.advance * since * outlet.direction + 0.03F * settings.spacing * jitter);

    const int i = control.count + newborn;
    const Particles& to = state.particles;
    to.position[i] = {{wrapped(settings, position), 0}};
    to.velocity[i] = {{velocity, 0}};
    to.warm_start[i] = to.correction[i] = 0;
    to.id[i] = static_cast<std::uint32_t>(id);
    to.material[i] = static_cast<std::uint8_t>(source.material);
  }

 private:
  /// Liquid may cover the outlet. The particle then goes to the first place a little further out
  /// that has room for it, or to the least crowded, and the pressure solver makes room over the
  /// next steps.
  static CRUOR_INLINE Vec3f find_room(const State& state, const Outlet& outlet, Vec3f offset) {
    const Settings& settings = state.settings;
    Vec3f best = outlet.position;
    float least = huge;
    for (int trial = 0; trial < 5 && least > 1;
         ++trial, offset += 0.5F * settings.spacing * outlet.direction) {
      const Vec3f place = outlet.position + offset;
      for (const Solid& solid : state.solids) {
        if (bars(solid.shape, solid.next.to_local(outlet.position), solid.next.to_local(place)))
          return best;
      }
      float density =
          Kernel::peak +
          settings.kernel.wall_share(0.5F * settings.spacing + dot(offset, outlet.direction)).value;
      for_each_within(
          state, place, settings.grid.radius + 0.5F * settings.spacing,
          [&](int j, Vec3f /*before_the_move*/) {
            density += settings.kernel.value(length_squared(
                settings.grid.period.shortest(place - state.particles.position[j].vector)));
          });
      if (density < least) best = place;
      least = min(least, density);
    }
    return best;
  }
};

}  // namespace cruor
