#pragma once

#include "physics/deforming.hpp"
#include "physics/site.hpp"

// A wall acts in three ways: it adds its share to the kernel sums and pushes back with the liquid's
// own pressure; it stops particle centres half a spacing from it; and it drags, unless it slips.
namespace cruor {

/// Books the momentum that a solid gave a particle, per unit volume, against that solid. If it
/// deforms, `face` saves searching for the triangle.
template <class Sums>
CRUOR_INLINE void book_reaction(const State& state, Sums& sums, int solid, Vec3f at, Vec3f given,
                                int face = -1) {
  const Vec3f arm = state.settings.kernel.inverse_spacing * (at - state.solids[solid].pivot);
  const Vec3f impulse = -Totals::impulse_unit * given, moment = cross(arm, impulse);
  const int slot = state.totals.impulse(solid);
  for (int axis = 0; axis < 3; ++axis) {
    sums.add(slot + axis, static_cast<std::int64_t>(round_to_even(impulse[axis])));
    sums.add(slot + 3 + axis, static_cast<std::int64_t>(round_to_even(moment[axis])));
  }
  if (state.solids[solid].deforms()) book_on_vertices(state.solids[solid], face, at, impulse);
}

/// The triangle by which a particle touches a solid that deforms, or -1.
CRUOR_INLINE int touched_face(const State& state, int i, int solid) {
  for (int k = 0; state.solids[solid].deforms() && k < state.contacts.count[i]; ++k) {
    const Contact& contact = state.contacts.column[k].contact[i];
    if (contact.solid == solid) return contact.face;
  }
  return -1;
}

/// The velocity of a solid where a sorted particle is.
CRUOR_INLINE Vec3f velocity_under(const State& state, int i, int solid) {
  return state.solids[solid].velocity_at(state.sorted.position[i].vector,
                                         touched_face(state, i, solid));
}

CRUOR_INLINE bool adheres(const State& state, int i) {
  return state.contacts.count[i] > 0 && state.contacts.column[0].contact[i].adhesion != 0;
}

/// The square spacings of a wall that a particle covers: one, if it is in the first layer.
CRUOR_INLINE float covered_area(const State& state, const Contact& contact) {
  return ramp(contact.distance / state.settings.spacing, 1.2F, 0.8F) *
         (contact.fresh > 0.5F ? 1 : contact.fresh);
}

/// The same for one of a particle's contacts, shared out so that the areas on a solid add up to its
/// own, however it curves and however densely the first layer is packed (Shepard 1968).
CRUOR_INLINE float own_area(const State& state, int i, int k) {
  const auto foot = [&](int j, int m) {
    const ContactColumn& column = state.contacts.column[m];
    return state.solve.pressed[j].vector - column.contact[j].distance * column.limit[j].vector;
  };
  const Contact& own = state.contacts.column[k].contact[i];
  if (covered_area(state, own) == 0) return 0;
  constexpr float reach = 1.9F;  // spacings
  const int count = state.lists.count[i];
  float cover = 0;
  for (int n = 0; n <= count; ++n) {
    const int j = n < count ? state.lists.of(i)[n * state.lists.width] : i;
    for (int m = 0; m < state.contacts.count[j]; ++m) {
      const Vec3f apart = state.settings.grid.period.shortest(foot(j, m) - foot(i, k));
      const float fall =
          max(1 - length_squared(apart) / square(reach * state.settings.spacing), 0.0F);
      // Round a corner, feet lie nearer than they do along the walls, and would count twice over.
      const float facing =
          dot(state.contacts.column[m].limit[j].vector, state.contacts.column[k].limit[i].vector);
      cover += (facing > 0.3F ? 1 : 0.5F) *
               covered_area(state, state.contacts.column[m].contact[j]) * fall * square(fall);
    }
  }
  return covered_area(state, own) * static_cast<float>(pi / 4) * square(reach) / cover;
}

template <class Sums>
CRUOR_INLINE void book_wetting(const State& state, Sums& sums, int i, const Contact& contact) {
  const float area = Totals::impulse_unit * covered_area(state, contact);
  const float amounts[] = {area, area * 1e3F * state.sorted.velocity[i].scalar,
                           area / state.sorted.inverse_density[i]};
  for (int k = 0; k < 3; ++k)
    sums.add(state.totals.wetted(contact.solid) + k, static_cast<std::int64_t>(amounts[k]));
}

/// The fastest that any solid's motion carries a point.
CRUOR_INLINE float solid_speed_at(const State& state, Vec3f point) {
  if (!state.settings.solids_move) return 0;
  float fastest = 0;
  for (const Solid& solid : state.solids) {
    fastest = max(fastest, solid.deforms() ? square(solid.pace.linear)
                                           : length_squared(solid.velocity_at(point)));
  }
  return sqrt(fastest);
}

/// The nearest velocity that no wall forbids, by projecting on each in turn (Hildreth 1957).
/// `push` gets the speed that each wall added.
template <class Site, class Real>
CRUOR_INLINE Vec3<Real> stop_at_walls(const State& state, const Site& site, Vec3<Real> velocity,
                                      Real (&push)[Walls::most]) {
  const Real count = site.load(state.contacts.count);
  for (Real& speed : push) speed = 0;
  if (!any(count > 0.0F)) return velocity;
  const int sweeps = any(count > 1.0F) ? 3 : 1;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    CRUOR_UNROLL
    for (int k = 0; k < Walls::most; ++k) {
      const auto touches = count > static_cast<float>(k);
      if (!any(touches)) break;
      const Packed<Real> limit = site.load(state.contacts.column[k].limit);
      const Real lacking = max(limit.scalar - dot(velocity, limit.vector), -push[k]);
      const Real added = select(touches, lacking, Real(0));
      velocity = mul_add(added, limit.vector, velocity);
      push[k] = push[k] + added;
    }
  }
  return velocity;
}

CRUOR_INLINE Buoyancy buoyancy_of(const State& state, int i) {
  return state.sorted.buoyancy ? state.sorted.buoyancy[i] : Buoyancy{};
}

/// A particle's velocity after the solve. Calls `visit(contact, at, given)` with the momentum, per
/// unit volume, that each wall gave it.
template <class Visit>
CRUOR_INLINE Vec3f meet_contacts(const State& state, int i, Visit visit) {
  const Record own = state.solve.pressed[i];
  const float step = state.control->step;
  const Buoyancy buoyancy = buoyancy_of(state, i);
  const float density = 1 / state.sorted.inverse_density[i];
  float push[Walls::most];
  const Vec3f velocity = stop_at_walls(state, SingleSite{i}, state.solve.pushed[i].vector, push);
  CRUOR_UNROLL
  for (int k = 0; k < Walls::most; ++k) {
    if (k == state.contacts.count[i]) break;
    const ContactColumn& column = state.contacts.column[k];
    const Contact contact = column.contact[i];
    const Vec3f normal = column.limit[i].vector;
    const Vec3f foot = own.vector - 0.5F * state.settings.spacing * normal;
    const Vec3f sliding = state.sorted.velocity[i].vector -
                          state.solids[contact.solid].velocity_at(foot, contact.face);
    const float hydrostatic =
        buoyancy.pressure +
        buoyancy.density * dot(state.settings.walled_gravity, foot - own.vector);
    const float area =
        hydrostatic == 0 ? 0 : own_area(state, i, k) / state.settings.spacing;  // over the volume
    const float pushed = density * push[k] - step * (own.scalar * contact.slope -
                                                     hydrostatic * area - contact.adhesion);
    if (pushed != 0 || contact.drag != 0)
      visit(contact, foot,
            pushed * normal - step * state.sorted.velocity[i].scalar * contact.drag * sliding);
  }
  return velocity;
}

/// The same, but it calls `visit(solid, at, given)`.
template <class Visit>
CRUOR_INLINE Vec3f meet_walls(const State& state, int i, Visit visit) {
  return meet_contacts(state, i, [&](const Contact& contact, Vec3f at, Vec3f given) {
    visit(contact.solid, at, given);
  });
}

}  // namespace cruor
