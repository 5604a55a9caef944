#pragma once

#include "physics/separation.hpp"
#include "physics/site.hpp"

// A wall acts in three ways: it adds its share to the kernel sums and pushes back with the liquid's
// own pressure; it stops particle centres half a spacing from it; and it drags, unless it slips.
namespace cruor {

/// Books the momentum that a solid gave a particle, per unit volume, against that solid.
template <class Sums>
CRUOR_INLINE void book_reaction(const State& state, Sums& sums, int solid, Vec3f at, Vec3f given) {
  const Vec3f arm = state.settings.kernel.inverse_spacing * (at - state.solids[solid].pivot);
  const Vec3f impulse = -Totals::impulse_unit * given, moment = cross(arm, impulse);
  const int slot = state.totals.impulse(solid);
  for (int axis = 0; axis < 3; ++axis) {
    sums.add(slot + axis, static_cast<std::int64_t>(round_to_even(impulse[axis])));
    sums.add(slot + 3 + axis, static_cast<std::int64_t>(round_to_even(moment[axis])));
  }
}

/// The fastest that any solid's motion carries a point.
CRUOR_INLINE float solid_speed_at(const State& state, Vec3f point) {
  if (!state.settings.solids_move) return 0;
  float fastest = 0;
  for (const Solid& solid : state.solids) {
    fastest = max(fastest, length_squared(solid.velocity_at(point)));
  }
  return sqrt(fastest);
}

/// How much of a wall's share a nearer wall has already counted: all of it if the two face the same
/// way, the product at right angles, and none across a gap. A fit to the exact overlap.
CRUOR_INLINE float counted_twice(float cosine, float nearer_share) {
  const float at_right_angles = 0.85F * nearer_share;
  if (cosine <= 0) return at_right_angles * (1 + cosine);
  return 1 - (1 - at_right_angles) * sqrt(max(1 - cosine, 0.0F));
}

/// Finds the walls near a particle, and starts its velocity for this step with their drag.
struct FindWalls {
  static constexpr const char* name = "walls";
  static constexpr bool uneven = true;  ///< its cost lies with the few particles near a solid

  template <class Sums>
  CRUOR_INLINE void operator()(const State& state, int i, Sums& sums) const {
    const Settings& settings = state.settings;
    const Vec3f position = state.sorted.position[i].vector;
    const Record velocity = state.sorted.velocity[i];
    state.solve.free[i] = velocity;
    state.contacts.share[i] = {};
    state.contacts.rate[i] = 0;
    state.contacts.count[i] = 0;
    const float travel =
        state.control->step * (length(velocity.vector) + solid_speed_at(state, position));
    const float reach =
        max(Kernel::wall_reach * settings.spacing, 0.75F * settings.spacing + travel);
    if (state.sorted.clearance[i] < max(reach, settings.grid.radius)) touch(state, i, reach, sums);
  }

 private:
  static CRUOR_INLINE Walls search(const State& state, int i, float reach) {
    const float radius = state.settings.grid.radius;
    Walls walls;
    float clearance = huge;
    for (int s = 0; s < state.solids.count; ++s) {
      const Solid& solid = state.solids[s];
      const Vec3f point = solid.to_local(state.sorted.position[i].vector);
      const float to_bounds = solid.bounds.distance_squared(point);
      if (to_bounds > square(max(reach, radius))) {
        clearance = min(clearance, sqrt(to_bounds));
        continue;
      }
      const Collider& shape = solid.shape;
      const auto add = [&](Wall wall) {
        if (solid.motion.count > 0) wall.normal = solid.now.rotation(wall.normal);
        walls.add(wall, s, shape.skin);
      };
      Wall nearest{};
      if (shape.is_mesh()) {
        const Patch patch(shape.mesh, point, max(reach, radius));
        nearest = for_each_wall(patch, point, reach, shape.skin, add);
        if (nearest.distance < radius) Separation(state, i, solid).by_mesh(patch, nearest);
      } else {
        nearest = for_each_wall(shape, point, reach, add);
        if (nearest.distance < radius && !shape.never_separates()) {
          Separation(state, i, solid).by_convex(nearest);
        }
      }
      clearance = min(clearance, nearest.distance);
    }
    state.sorted.clearance[i] = clearance;
    return walls;
  }

  template <class Sums>
  static CRUOR_INLINE void touch(const State& state, int i, float reach, Sums& sums) {
    // A particle that is too near comes out over a few steps, as all at once would throw it.
    const float recovery = state.settings.settling ? 1.0F : 0.2F;
    const Settings& settings = state.settings;
    const Control& control = *state.control;
    const Vec3f position = state.sorted.position[i].vector;
    const Record velocity = state.sorted.velocity[i];
    const float rest_distance = 0.5F * settings.spacing;
    const Walls walls = search(state, i, reach);

    Record share{};
    float rate = 0, shares[Walls::most];
    for (int k = 0; k < walls.count; ++k) {
      const Wall& wall = walls.wall[k];
      const Solid& solid = state.solids[walls.owner[k]];
      const Kernel::WallShare own = settings.kernel.wall_share(wall.distance);
      float fresh = 1;
      for (int nearer = 0; nearer < k; ++nearer) {
        fresh *= 1 - counted_twice(dot(wall.normal, walls.wall[nearer].normal), shares[nearer]);
      }
      shares[k] = own.value;
      const Vec3f foot = position - wall.distance * wall.normal;
      const Vec3f wall_velocity = solid.velocity_at(foot);
      const float advance = dot(wall_velocity, wall.normal);
      share.vector += fresh * own.slope * wall.normal;
      share.scalar += fresh * own.value;
      rate -= fresh * own.slope * advance;

      const float overlap = min(rest_distance - wall.distance, settings.spacing);
      const float leave =
          overlap / (overlap > 0 ? control.natural_step / recovery : control.horizon);
      const ContactColumn& column = state.contacts.column[k];
      column.limit[i] = {{wall.normal, advance + leave}};
      column.slope[i] = fresh * own.slope;
      column.solid[i] = static_cast<std::uint16_t>(walls.owner[k]);

      if (solid.slip || own.value == 0) continue;
      // The shear stress of a linear profile down to the wall, on the first layer.
      const float in_first_layer =
          min(own.value / settings.kernel.wall_share(rest_distance).value, 1.0F);
      const float drag = fresh * in_first_layer * control.step * velocity.scalar /
                         (settings.spacing * max(wall.distance, rest_distance));
      const Vec3f given = drag * (wall_velocity - velocity.vector);
      state.solve.free[i].vector += state.sorted.inverse_density[i] * given;
      book_reaction(state, sums, walls.owner[k], foot, given);
    }
    state.contacts.share[i] = share;
    state.contacts.rate[i] = rate;
    state.contacts.count[i] = walls.count;
  }
};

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

/// A particle's velocity after the solve. Calls `visit(solid, given)` with the momentum, per unit
/// volume, that each wall gave it by pressure and by stopping it.
template <class Visit>
CRUOR_INLINE Vec3f meet_walls(const State& state, int i, Visit visit) {
  const float pressure = state.solve.pressed[i].scalar;
  const float density = state.materials[state.sorted.material[i]].density;
  float push[Walls::most];
  const Vec3f velocity = stop_at_walls(state, SingleSite{i}, state.solve.pushed[i].vector, push);
  CRUOR_UNROLL
  for (int k = 0; k < Walls::most; ++k) {
    if (k == state.contacts.count[i]) break;
    const ContactColumn& column = state.contacts.column[k];
    const float given = density * push[k] - state.control->step * pressure * column.slope[i];
    if (given != 0) visit(column.solid[i], given * column.limit[i].vector);
  }
  return velocity;
}

}  // namespace cruor
