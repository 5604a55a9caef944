#pragma once

#include "physics/move.hpp"
#include "solver/ceiling.hpp"

// What the liquid's speed and pressure ask of the next step.
//
// Only the speed at which liquid closes on something matters. That is nearly always its own speed,
// but a drop that has fallen for seconds has nothing in its way, and must not slow a whole scene.
namespace cruor {

struct NoteSpeed {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    const Settings& settings = state.settings;
    Control& control = *state.control;
    const Measure<float> moved = control.tally.take();
    control.soaring = 0;
    if (control.stepping == 0 || settings.settling) return;
    control.top_speed = sqrt(moved.peak);
    // At the foot of a column, pressure is root 3 times its root mean square.
    const float load = sqrt(3 * moved.sum / static_cast<float>(max(control.count, 1)));
    control.pressure_speed = sqrt(load) * settings.spacing / control.horizon;
    follow_pressure(state);
    const bool hasty = control.top_speed * settings.calm_step() > 1.5F * settings.spacing;
    if (hasty && !settings.grid.period.any) control.soaring = control.count;
  }
};

/// Its peak is the square of the speed that a step must allow for, if that is less than `Move`'s.
struct FindClosingSpeed {
  static constexpr const char* name = "closing speed";
  static constexpr bool uneven = true;

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const Settings& settings = state.settings;
    const Vec3f position = state.sorted.position[i].vector;
    const Vec3f velocity = state.particles.velocity[i].vector;
    const float own = paced_speed_squared(state, i, velocity);
    // This step, the next, and as much again for what comes the other way.
    const Vec3f way = (state.control->step + 2 * settings.calm_step()) * velocity;
    if (own * square(settings.calm_step()) < square(settings.spacing) ||
        meets_solid(state, position, way))
      return {0, own};

    float closing = 0;
    const auto meet = [&](int j) __attribute__((always_inline)) {
      if (state.particles.material[j] != Particles::removed)
        closing = max(closing, length_squared(state.particles.velocity[j].vector - velocity));
    };
    const Vec3f ahead = position + 1.2F * settings.spacing * unit(way);
    bool leads = true;
    SingleSite{i}.for_each_neighbour(
        state.lists, [&](const SingleSite::Neighbour& neighbour) __attribute__((always_inline)) {
          meet(neighbour.index);
          leads = leads && length_squared(neighbour.load(state.sorted.position).vector - ahead) >
                               square(settings.spacing);
        });
    const Bounds<float> path{min(position, position + way), max(position, position + way)};
    if (leads) for_each_in(state, path.grown(settings.grid.radius), meet);
    return {0, min(closing, own)};
  }

 private:
  static CRUOR_INLINE bool meets_solid(const State& state, Vec3f from, Vec3f way) {
    const float margin = state.settings.grid.radius;
    for (const Solid& solid : state.solids) {
      const float reach = margin + 3 * state.settings.calm_step() * solid.pace_at(from);
      const Vec3f start = solid.to_local(from);
      if (solid.shape.never_separates()) {
        // What it leaves free is convex, so both ends tell for the whole way.
        const float side = solid.shape.hollow ? -1.0F : 1.0F;
        const Convex& shape = solid.shape.convex;
        if (side * shape.nearest(solid.to_local(from + way)).distance < reach ||
            side * shape.nearest(start).distance < reach)
          return true;
      } else if (solid.bounds.distance_squared(start) < square(reach + length(way))) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace cruor
