#pragma once

#include "physics/walls.hpp"
#include "surgery/instruments.hpp"
#include "surgery/jets.hpp"

namespace cruor {

/// Brings a point back into a periodic domain.
CRUOR_INLINE Vec3f wrapped(const Settings& settings, Vec3f point) {
  const Period& period = settings.grid.period;
  for (int axis = 0; period.any && axis < 3; ++axis) {
    if (point[axis] < settings.domain.low[axis]) point[axis] += period.length[axis];
    if (point[axis] >= settings.domain.high[axis]) point[axis] -= period.length[axis];
    if (period.length[axis] > 0) point[axis] = max(point[axis], settings.domain.low[axis]);
  }
  return point;
}

/// Spray has little to run into, so it may cover three times the usual distance in a step.
CRUOR_INLINE float paced_speed_squared(const State& state, int i, Vec3f velocity) {
  const bool spray = state.contacts.count[i] == 0 && state.solve.free[i].scalar < 0.8F;
  return (spray ? 1.0F / 9 : 1.0F) * length_squared(velocity);
}

/// Ends the step for a particle: moves it, books what the walls did, and removes it if it has left.
/// It sums the squares of pressure, in units of the step and the spacing; its peak is speed,
/// squared.
struct Move {
  static constexpr const char* name = "move";

  template <class Sums>
  CRUOR_INLINE Measure<float> operator()(const State& state, int i, Sums& sums) const {
    const Settings& settings = state.settings;
    const float step = state.control->step;
    const Record start = state.solve.pressed[i];
    Vec3f velocity = state.solve.pushed[i].vector;
    if (state.contacts.count[i] > 0) velocity = touch_solids(state, i, sums);
    if (state.grip && state.grip[i].solid >= 0) {
      const Grip& grip = state.grip[i];
      book_reaction(state, sums, grip.solid, start.vector, step * grip.force,
                    touched_face(state, i, grip.solid));
    }
    const Vec3f drift =
        settings.method == PressureMethod::dfsph ? state.solve.trial[i].vector : velocity;
    Vec3f end = mul_add(step, drift, start.vector);

    float clearance =
        state.sorted.clearance[i] - step * (length(drift) + solid_speed_at(state, start.vector));
    if (clearance < 0.1F * settings.spacing) {
      // Less than none marks a particle that may be inside a solid.
      const bool clear = sweep(state, i, end, velocity, sums);
      clearance = clear && state.sorted.clearance[i] >= 0 ? 0 : -settings.spacing;
    }

    const Particles& to = state.particles;
    if (to.reserve) {
      Flight flight{end, velocity, state.sorted.reserve[i]};
      if (flight.reserve.scalar > 0 || length_squared(flight.reserve.vector) > 0) {
        carry_reserve(state, i, flight, sums);
        end = flight.position, velocity = flight.velocity, clearance = 0;
      }
      to.reserve[i] = flight.reserve;
    }

    if (to.condition && state.sorted.condition[i].hops > 0) {
      // A held clot only trembles about its place, and its strain keeps track of that.
      const int holder = state.sorted.condition[i].solid;
      velocity = state.solids[holder].velocity_at(end, touched_face(state, i, holder));
    }

    const int arriving = trader(state, i);
    std::uint8_t material = state.sorted.material[arriving];
    if (settings.settling) {
      velocity = {};
    } else if (leaves(state, i, end, material, sums)) {
      material = Particles::removed;
      velocity = {};
    }
    // A very short step corrects as much as a long one, by a pressure that lasts only as long.
    const float warm = state.sorted.position[i].scalar, horizon = state.control->horizon;
    const float pressure = settings.settling ? 0 : warm + step / horizon * (start.scalar - warm);
    const Buoyancy left_out = buoyancy_of(state, i);
    to.position[i] = {{wrapped(settings, end), pressure + left_out.pressure}};
    to.warm_start[i] = warm + state.control->renewal * (pressure - warm) +
                       (left_out.sealed ? 0 : left_out.pressure);
    to.velocity[i] = {{velocity, clearance}};
    if (to.correction)
      to.correction[i] = settings.settling ? 0 : step / horizon * state.sorted.correction[i];
    to.id[i] = state.sorted.id[arriving];
    to.material[i] = material;
    if (to.blend) to.blend[i] = state.sorted.blend[arriving];
    if (to.condition) to.condition[i] = moved_condition(state, arriving, end - start.vector);
    if (settings.keeps_shape && !settings.settling) {
      // In this form a steady flow leaves the same displacement at any step.
      const float fading = step * state.materials[state.sorted.material[i]].shape_fading;
      to.displacement[i].vector =
          (state.sorted.displacement[i].vector + (end - start.vector)) / (1 + fading);
      to.rotation[i] = state.sorted.rotation[i];
    }
    const float load = pressure * state.sorted.inverse_density[i] *
                       square(horizon * settings.kernel.inverse_spacing);
    return {square(load), paced_speed_squared(state, i, velocity)};
  }

 private:
  /// Books what the walls did, and gives the velocity that they leave.
  template <class Sums>
  static CRUOR_INLINE Vec3f touch_solids(const State& state, int i, Sums& sums) {
    if (state.settings.has_tension && state.surface.near[i] != 0) {
      const Record pull = state.surface.pull[i];
      const int solid = static_cast<int>(pull.scalar);
      book_reaction(state, sums, solid, state.solve.pressed[i].vector,
                    state.control->step * pull.vector, touched_face(state, i, solid));
    }
    for (int k = 0; k < state.contacts.count[i]; ++k) {
      const Contact& contact = state.contacts.column[k].contact[i];
      if (state.solids[contact.solid].is_felt) book_wetting(state, sums, i, contact);
    }
    return meet_contacts(state, i, [&](const Contact& contact, Vec3f at, Vec3f given) {
      book_reaction(state, sums, contact.solid, at, given, contact.face);
    });
  }

  /// The particle that takes this one's place: itself, unless the two seep past each other.
  static CRUOR_INLINE int trader(const State& state, int i) {
    if (!state.settings.seeps || state.settings.settling) return i;
    const int partner = state.seepage.partner[i];
    return state.seepage.partner[partner] == i ? partner : i;
  }

  /// Where two solids close on a particle, the one of higher rank keeps it out.
  static CRUOR_INLINE int rank_of(const Solid& solid) {
    if (solid.shape.hollow) return 3;
    return solid.is_tool ? 0 : solid.motion.moves() ? 1 : 2;
  }

  /// Contacts keep nearly every particle clear. One that would still cross a solid keeps its place
  /// on that solid for this step. That may put it in the way of another, so each higher rank has a
  /// further round. Returns false if it may have been left inside a solid.
  template <class Sums>
  static CRUOR_INLINE bool sweep(const State& state, int i, Vec3f& end, Vec3f& velocity,
                                 Sums& sums) {
    const Vec3f start = state.sorted.position[i].vector;
    const float density = 1 / state.sorted.inverse_density[i];
    const bool may_be_inside = state.sorted.clearance[i] < 0;
    bool carried_along = false, clear = true;
    int stopper = -1;
    for (int turn = 0;
         turn < (stopper >= 0 && state.settings.solids_move ? 4 : 1) * state.solids.count; ++turn) {
      const int s = turn % state.solids.count;
      const Solid& solid = state.solids[s];
      if (rank_of(solid) < turn / state.solids.count) continue;
      int face = -1;
      if (solid.deforms()) {
        const Stop stop = stop_at_surface(solid, start, end);
        if (stop.face < 0) continue;
        face = stop.face, end = stop.end, clear = clear && stop.clear;
      } else {
        const Vec3f from = solid.to_local(start);
        const Vec3f to = solid.motion.count > 0 ? solid.next.to_local(end) : end;
        if (!bars(solid.shape, from, to)) continue;
        if (may_be_inside && solid.shape.is_mesh() && contains(solid.shape, from)) continue;
        end = solid.motion.moves() ? solid.next.to_world(from) : start;
      }
      // Whichever stopped it first has now been overruled.
      const bool moves = solid.motion.moves() || solid.deforms();
      if (stopper >= 0 && stopper != s && (moves || carried_along)) clear = false;
      stopper = s;
      carried_along |= moves;
      const Vec3f carried = solid.velocity_at(start, face);
      book_reaction(state, sums, s, start, density * (carried - velocity), face);
      velocity = carried;
    }
    return clear;
  }

  template <class Sums>
  static CRUOR_INLINE bool leaves(const State& state, int i, Vec3f to, int material, Sums& sums) {
    if (const int tool = taker_of(state, i); tool >= 0) {
      sums.add(state.totals.tool(tool), 1);
      sums.add(state.totals.suctioned(material), 1);
      return true;
    }
    const Vec3f from = state.solve.pressed[i].vector;
    for (int d = 0; d < state.drains.count; ++d) {
      if (!separates(state.drains[d], from, to) && !contains(state.drains[d], to)) continue;
      sums.add(state.totals.drain(d), 1);
      sums.add(state.totals.drained(material), 1);
      return true;
    }
    if (state.settings.domain.contains(wrapped(state.settings, to))) return false;
    sums.add(state.totals.escaped(material), 1);
    return true;
  }
};

}  // namespace cruor
