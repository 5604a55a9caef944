#pragma once

#include "physics/deforming.hpp"
#include "solver/ceiling.hpp"
#include "surgery/instruments.hpp"
#include "surgery/outlets.hpp"

// The passes that open and close a step: its length, the solids' poses, and the sources' flow.
namespace cruor {

/// The longest step that the liquid's own speed and pressure allow.
CRUOR_INLINE float liquid_step(const State& state) {
  const Settings& settings = state.settings;
  const float by_speed = settings.spacing / max(state.control->top_speed, 1e-20F);
  // Particles pressed together are like balls on stiff springs, and a longer step would shake them.
  const float by_pressure = 0.6F * settings.spacing / max(state.control->pressure_speed, 1e-20F);
  // With no free surface, the only waves of gravity are the slower ones between two liquids.
  const float calm = settings.calm_step(state.control->all_sealed ? settings.contrast : 1);
  return min(calm, min(by_pressure, by_speed));
}

struct LookAhead {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    control.stepping = control.halt == Halt::none && control.time < control.end_time ? 1 : 0;
    control.room = state.capacity;
    control.sorting = control.stepping * control.stored;
    control.natural_step = liquid_step(state);
    for (Solid& solid : state.solids) {
      if (solid.deforms()) {
        const float done = solid.deformation.share_at(control.time);
        solid.shape.mesh.share = solid.next_shape.mesh.share = done;
        solid.pace.linear = done < 1 ? solid.deformation.top_speed : 0;
      }
      if (!solid.motion.moves()) continue;
      solid.pace = solid.motion.pace_during(control.time, control.time + control.natural_step);
      solid.now = solid.next = cast<float>(solid.motion.pose_at(control.time));
      solid.pivot = solid.now.to_world(cast<float>(solid.motion.pivot));
    }
  }
};

/// Its peak is the speed of the solids that may reach the particle. Others do not shorten the step.
struct FeelSolids {
  static constexpr const char* name = "pace of solids";

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const Vec3f position = state.particles.position[i].vector;
    float fastest = 0;
    for (const Solid& solid : state.solids) {
      if (!solid.motion.moves() && !solid.deforms()) continue;
      const float speed = solid.pace_at(position);
      const float reach = 2 * state.settings.grid.radius + speed * state.control->natural_step;
      if (solid.bounds.distance_squared(solid.to_local(position)) >= square(reach)) continue;
      // Where one corner of a mesh whips about, it is worth asking whether that corner is near.
      const bool in_haste = speed * state.control->natural_step > 0.5F * state.settings.spacing;
      fastest = max(fastest, solid.deforms() && in_haste
                                 ? top_speed_near(solid, position, state.settings.grid.radius)
                                 : speed);
    }
    return {0, fastest};
  }
};

struct PlanStep {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const float solid_speed = control.tally.take().peak;
    control.newborn = control.probing = 0;
    if (control.stepping == 0) return;
    // Landings are rough. If they use up the tolerance, jets take short steps until it is regained.
    const bool tolerable =
        control.compression_seconds <= 0.9 * state.settings.tolerance * control.particle_seconds;
    for (Source& source : state.sources)
      source.flying = source.jets && !source.crowded && tolerable;
    choose_length(state, solid_speed);
    if (state.settings.settling) return hold_still(state);
    for (Solid& solid : state.solids) {
      if (solid.motion.moves()) plan_motion(solid, control.time, control.next_time);
      if (!solid.deforms()) continue;
      solid.next_shape.mesh.share = solid.deformation.share_at(control.next_time);
      solid.deformation.rate =
          (solid.next_shape.mesh.share - solid.shape.mesh.share) / control.step;
    }
    control.tools_work = plan_tools(state);
    float drive = 0;
    for (Source& source : state.sources) {
      Outlet outlet{};
      const bool open = source.openness == 0 ||
                        find_open_outlet(state, source, Source::released(source.flowed), outlet);
      source.plan_flow(control.time, control.next_time, open);
      source.prime(control.step, state.settings.calm_step());
      if (!source.flying) drive = max(drive, source.advance * source.swell);
      if (source.blockage_next.now == Blocked::full)
        drive = max(drive, static_cast<float>(source.top_speed()));
      source.first_newborn = control.newborn;
      control.newborn +=
          static_cast<int>(Source::released(source.flowed_next) - Source::released(source.flowed));
    }
    set_ceiling(state, solid_speed, drive);
    if (control.stored + control.newborn > state.capacity) {
      control.halt = Halt::needs_particles;
      control.call_off();
    }
    control.probing = control.stepping * state.probes.count;
  }

 private:
  static CRUOR_INLINE void hold_still(const State& state) {
    for (Solid& solid : state.solids) solid.velocity = solid.spin = {}, solid.deformation.rate = 0;
    for (Source& source : state.sources) source.swell = 0;
  }

  /// Shares the time that is left evenly among its steps, so that the last is no sliver.
  static CRUOR_INLINE void choose_length(const State& state, float solid_speed) {
    Control& control = *state.control;
    const float travel = state.settings.spacing;
    double natural = min(control.natural_step, 0.5F * travel / max(solid_speed, 1e-20F));
    for (const Source& source : state.sources) {
      natural = min(natural, source.longest_step(control.time, control.time + natural, travel));
    }
    // Without this floor, easing would speed the liquid up, which shortens the step, without end.
    control.easing_time = max(static_cast<float>(natural), 0.25F * state.settings.calm_step());
    natural *= min(control.leniency / strict_leniency, control.boldness);
    const float explicit_step = min(state.settings.explicit_step,
                                    0.125F * square(travel) / max(control.thickest_clot, 1e-20F));
    control.is_implicit =
        min(natural, control.end_time - control.time) > Settings::implicit_gain * explicit_step;
    if (!control.is_implicit) natural = min<double>(natural, explicit_step);
    const double left = control.end_time - control.time;
    const double steps = max(::ceil(left / natural - 1e-4), 1.0);
    control.next_time = steps > 1 ? control.time + left / steps : control.end_time;
    control.step = static_cast<float>(left / steps);
    control.natural_step = max(static_cast<float>(natural), control.step);
    control.horizon = max(control.step, 0.25F * control.natural_step);
  }

  static CRUOR_INLINE void plan_motion(Solid& solid, double start, double end) {
    const Pose<double> now = solid.motion.pose_at(start), next = solid.motion.pose_at(end);
    const Vec3d shift = next.to_world(solid.motion.pivot) - now.to_world(solid.motion.pivot);
    const Rotation<double> turn = next.rotation * now.rotation.inverse();
    const double angle = 2 * ::atan2(length(turn.vector), turn.scalar);
    solid.next = cast<float>(next);
    solid.velocity = cast<float>(shift / (end - start));
    solid.spin = cast<float>(angle / (end - start) * unit(turn.vector));
  }
};

struct FinishStep {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const float closing_speed = sqrt(control.tally.take().peak);
    if (control.stepping == 0) return;
    control.stored = control.count + control.newborn;
    for (Source& source : state.sources) source.note_liquid();
    if (state.settings.settling) return;

    if (control.soaring > 0) control.top_speed = closing_speed;
    control.boldness = min((control.shove < 0.3F ? 1.15F : 1.03F) * control.boldness, 1.0F);
    control.next_id += control.newborn;
    finish_tools(state);
    for (Solid& solid : state.solids) solid.deformation.renewed = false;
    for (Source& source : state.sources) source.finish_step(control.step, control.easing_time);
    const double particle_seconds = control.count * (control.next_time - control.time);
    control.particle_seconds += particle_seconds;
    control.compression_seconds += particle_seconds * control.compression;
    control.particle_steps += control.count;
    ++control.steps;
    control.time = control.next_time;
  }
};

}  // namespace cruor
