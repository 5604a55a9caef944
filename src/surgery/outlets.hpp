#pragma once

#include "math/atomic.hpp"
#include "physics/state.hpp"

namespace cruor {

/// A point in the frame of a source's outlets, as the step starts.
CRUOR_INLINE Vec3f seen_from(const State& state, const Source& source, Vec3f point) {
  return source.solid >= 0 ? state.solids[source.solid].to_local(point) : point;
}

/// That of the solid that carries an outlet, at a point beside it.
CRUOR_INLINE Vec3f carrier_velocity(const State& state, const Source& source, const Outlet& outlet,
                                    Vec3f point) {
  if (source.solid < 0) return {};
  const Solid& carrier = state.solids[source.solid];
  return carrier.deforms() ? carrier.deformation.rate * outlet.shift : carrier.velocity_at(point);
}

/// Finds the outlet whose turn it is, at the end of the step, or the next that no moving solid
/// covers. Turns go to outlets far apart, so if a few in a row are covered, the source is blocked.
CRUOR_LOCAL bool find_open_outlet(const State& state, const Source& source, std::int64_t turn,
                                  Outlet& outlet) {
  for (int tried = 0; tried < min(source.outlet_count, 16); ++tried) {
    const int detour = source.outlets[(turn + tried) % source.outlet_count].detour;
    outlet = source.outlets[(turn + tried + detour) % source.outlet_count];
    if (source.solid >= 0) {
      const Solid& carrier = state.solids[source.solid];
      outlet.position =
          carrier.next.to_world(outlet.position + carrier.next_shape.mesh.share * outlet.shift);
      outlet.direction = carrier.next.rotation(outlet.direction);
    }
    bool covered = false;
    const bool may_be_covered = state.settings.solids_move || state.settings.has_tools;
    for (int s = 0; may_be_covered && s < state.solids.count; ++s) {
      const Solid& solid = state.solids[s];
      if (s == source.solid) continue;
      const Vec3f point = solid.next.to_local(outlet.position);
      covered |= contains(solid.next_shape, point);
      // An outlet stands half a spacing off its tool, so it may have been poked through a sheet.
      if (source.solid < 0 || !state.solids[source.solid].is_tool) continue;
      const Vec3f behind = outlet.position - 0.6F * state.settings.spacing * outlet.direction;
      covered |= bars(solid.next_shape, solid.next.to_local(behind), point);
    }
    if (!covered) return true;
  }
  return false;
}

/// A particle that appeared whole under a pool would crush its neighbours. So each outlet has a
/// bud: the part of its next particle that has flowed so far, which rises from half a spacing
/// behind it. This adds the buds near a particle to the walls' share of its density, and they make
/// their own room.
CRUOR_LOCAL void feel_buds(const State& state, int i, Source& source) {
  const Settings& settings = state.settings;
  const Vec3f position = state.sorted.position[i].vector;
  const Pose<float> pose = source.solid >= 0 ? state.solids[source.solid].now : Pose<float>{};
  const Vec3f point = pose.to_local(position);
  const float done = source.solid >= 0 ? state.solids[source.solid].shape.mesh.share : 0;
  const bool may_be_hidden =
      state.contacts.count[i] > 0 && state.contacts.column[0].contact[i].may_separate;
  const int count = source.outlet_count;
  const std::int64_t released = Source::released(source.flowed);
  source.tree.search(
      square(settings.grid.radius + 0.5F * settings.spacing),
      [&](const Bounds<float>& box) { return box.distance_squared(point); },
      [&](const Triangle& marker) {
        Outlet outlet = source.outlets[marker.piece];
        if (outlet.detour > 0) return;
        outlet.position += done * outlet.shift;
        const Vec3f carried = carrier_velocity(state, source, outlet, position);
        // A stream that keeps ahead of its buds needs none, and they would only drive it on.
        const float ahead =
            dot(state.sorted.velocity[i].vector - carried, pose.rotation(outlet.direction));
        if (ahead < 0.5F * source.advance * source.swell &&
            length_squared(point - outlet.position) < square(1.3F * settings.spacing))
          shared_store(&source.touched, 1);
        const std::int64_t turn = released + (marker.piece - released % count + count) % count;
        // After a start, each grows from nothing in what is left until its turn.
        const float left = static_cast<float>(static_cast<double>(turn) + 0.5 - source.flowed) +
                           max(source.delay - source.primed, 0.0F);
        const float period = clamp(source.primed + left, 1e-6F, static_cast<float>(count));
        const float grown = max(1 - left / period, 0.0F),
                    growth = source.wet ? source.swell / period : 0;
        const Vec3f rise = 0.5F * settings.spacing * outlet.direction;
        const Vec3f offset = pose.rotation(point - outlet.position + (1 - grown) * rise);
        const float value = settings.kernel.value(length_squared(offset));
        if (value == 0 || (source.primed == 0 && !source.wet)) return;
        for (const Solid& solid : state.solids) {
          if (solid.deforms() && !may_be_hidden) continue;
          if (separates(solid.shape, solid.to_local(position),
                        solid.to_local(pose.to_world(outlet.position))))
            return;
        }
        const Vec3f gradient = grown * settings.kernel.slope(length_squared(offset)) * offset;
        state.contacts.share[i].vector += gradient;
        state.contacts.share[i].scalar += grown * value;
        state.contacts.rate[i] +=
            growth * value - dot(gradient, carried + growth * pose.rotation(rise));
      });
}

struct FeelBuds {
  static constexpr const char* name = "sources";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    for (Source& source : state.sources) {
      if (!source.reach.contains(seen_from(state, source, state.sorted.position[i].vector)))
        continue;
      if (source.swell == 0) shared_store(&source.touched, 1);
      if (source.primed + source.swell > 0 && !source.flying) feel_buds(state, i, source);
    }
  }
};

}  // namespace cruor
