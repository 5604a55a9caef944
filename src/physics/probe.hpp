#pragma once

#include "physics/pair_laws.hpp"
#include "physics/site.hpp"
#include "physics/sorting.hpp"
#include "physics/tension.hpp"

namespace cruor {

/// Reads pressure at a point, from a weighted linear fit to the particles in sight of it. A mean
/// would read too low on a wall, where all of them lie to one side.
struct ReadProbe {
  static constexpr const char* name = "probes";

  CRUOR_INLINE void operator()(const State& state, int index) const {
    PressureProbe& probe = state.probes[index];
    float total = 0, nearest = huge;
    Vec3f center{}, spread[3] = {};
    for_each_sample(state, probe.position, [&](int /*j*/, Vec3f at, float weight) {
      nearest = min(nearest, length(at));
      total += weight;
      center += weight * at;
      for (int axis = 0; axis < 3; ++axis) spread[axis] += weight * at[axis] * at;
    });
    if (nearest > 1.25F) return;  // the probe is in the air

    center = center / total;
    for (int axis = 0; axis < 3; ++axis) {
      spread[axis] = spread[axis] / total - center[axis] * center;
      spread[axis][axis] += 0.01F;  // a film or a line has no slope across itself
    }
    const Vec3f lever =
        (center.x * cross(spread[1], spread[2]) + center.y * cross(spread[2], spread[0]) +
         center.z * cross(spread[0], spread[1])) /
        dot(spread[0], cross(spread[1], spread[2]));
    float fitted = 0;
    for_each_sample(state, probe.position, [&](int j, Vec3f at, float weight) {
      fitted += weight * (1 - dot(lever, at - center)) * stress(state, j);
    });
    probe.impulse += state.control->step * fitted / total;
  }

 private:
  /// Calls `visit(j, at, weight)` for each particle in sight, at its offset in spacings. The look
  /// ends a little short, so that a probe on a wall's face is not inside the wall.
  template <class Visit>
  static CRUOR_INLINE void for_each_sample(const State& state, Vec3f probe, Visit visit) {
    const float spacing = state.settings.spacing, radius = 4 * spacing;
    for_each_within(state, probe, radius, [&](int j, Vec3f to_probe) {
      for (const Solid& solid : state.solids) {
        const Vec3f near_probe = solid.to_local(probe - 0.2F * to_probe);
        if (bars(solid.shape, solid.to_local(probe - to_probe), near_probe)) return;
      }
      visit(j, -to_probe / spacing, square(1 - length_squared(to_probe) / square(radius)));
    });
  }

  /// The part of that stress that only balances cohesion. It builds up with depth, and a wall that
  /// the particle adheres to has already taken it off its own half.
  static CRUOR_INLINE float cohesion_in(const State& state, int i, bool on_wall) {
    const float whole = cohesive_pressure(state, i);
    if (whole == 0) return 0;
    if (state.surface.near[i] == 0) return on_wall && adheres(state, i) ? 0.5F * whole : whole;
    const float colour =
        state.surface.point[i].depth * WideKernel{state.settings.spacing}.plane_peak();
    return (on_wall ? 0.2F : 1.0F) * 2 * max(colour, 0.0F) * whole;
  }

  /// The normal stress that the forces on a particle amount to (the virial; Irving and Kirkwood
  /// 1950). Beside a wall the solver's own pressures swing by a quarter from layer to layer, but
  /// the stress across the wall is held true by the balance of forces. Elsewhere it is the mean
  /// over directions.
  static CRUOR_INLINE float stress(const State& state, int i) {
    const Settings& settings = state.settings;
    const Record own = state.solve.pressed[i];
    int walls = 0;
    while (walls < state.contacts.count[i] &&
           state.contacts.column[walls].contact[i].slope * settings.spacing < -0.25F)
      ++walls;
    const auto mean_square_across = [&](Vec3f vector) {
      float total = 0;
      for (int k = 0; k < walls; ++k)
        total += square(dot(vector, state.contacts.column[k].limit[i].vector));
      return walls > 0 ? total / static_cast<float>(walls) : length_squared(vector) / 3;
    };
    // Each wall adds its own half of the hydrostatic part below.
    float sum = (walls > 0 ? 0.5F : 1.0F) * buoyancy_of(state, i).pressure;
    sum -= cohesion_in(state, i, walls > 0);
    SingleSite{i}.for_each_neighbour(state.lists, [&](const SingleSite::Neighbour& neighbour) {
      const Packed<float> other = neighbour.load(state.solve.pressed);
      const Pair<float> pair(settings.kernel,
                             settings.grid.period.shortest(own.vector - other.vector));
      sum -= 0.5F * pressure_gradient(pair, own.scalar, other.scalar).scale *
             mean_square_across(pair.offset);
    });
    meet_walls(state, i, [&](int /*solid*/, Vec3f /*at*/, Vec3f given) {
      sum += 0.5F * settings.spacing * mean_square_across(given) /
             (length(given) * state.control->step + 1e-30F);
    });
    return sum;
  }
};

}  // namespace cruor
