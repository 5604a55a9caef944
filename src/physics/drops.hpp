#pragma once

#include "physics/bodies.hpp"

// Turns curvature into force, balanced over each connected surface.
namespace cruor {

/// Lengths are in spacings, and forces in those that a tension of 1 N/m gives over a spacing.
struct DropSums {
  float weight, line;
  Vec3f center, force, torque, wall, pull;
  float inertia;
};

/// What one particle of a surface adds to its drop's sums.
struct SurfaceForce {
  DropSums terms{};
  int solid;

  CRUOR_INLINE SurfaceForce(const State& state, int i) {
    const float spacing = state.settings.spacing;
    const SurfacePoint point = state.surface.point[i];
    const float weight = state.surface.normal[i].scalar;
    const Vec3f root = state.sorted.position[root_of(state.bodies.parent, i)].vector;
    const Vec3f at =
        state.settings.grid.period.shortest(state.sorted.position[i].vector - root) / spacing;
    const float curvature = weight > 0 ? state.surface.smoothed[i] : 0;
    const Vec3f force =
        square(spacing) * (point.cohesion + 2 * point.tension * curvature * point.gradient);
    terms = {weight,           point.line,
             weight * at,      force,
             cross(at, force), point.line * point.wall,
             point.pull,       weight * length_squared(at)};
    solid = point.solid;
  }
};

struct SumDrops {
  static constexpr const char* name = "tension: balance";

  template <class Sums>
  CRUOR_INLINE void operator()(const State& state, int i, Sums& sums) const {
    if (state.surface.near[i] != 0)
      Body<DropSums>(state, i).add(sums, SurfaceForce(state, i).terms);
  }
};

/// Tension cannot push a free drop along or spin it, nor push one along a flat wall. Rounded to
/// particles it would, so that part is taken out. The force that is left comes from the solids.
struct BalanceDrops {
  static constexpr const char* name = "tension: balance";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    if (state.surface.near[i] == 0) return;
    const SurfaceForce surface(state, i);
    const DropSums own = surface.terms, drop = Body<DropSums>(state, i).total();
    const float share = own.weight / max(drop.weight, 1e-6F);
    const Vec3f center = drop.center / max(drop.weight, 1e-6F),
                arm = own.center - own.weight * center;
    const float inertia =
        2.0F / 3 * max(drop.inertia - drop.weight * length_squared(center), 0.0F) + 0.01F;
    Vec3f push = drop.force, twist = drop.torque - cross(center, drop.force);
    if (drop.line > 0) {
      const Vec3f wall = unit(drop.wall);
      const float flat = ramp(length(drop.wall) / drop.line, 0.85F, 0.95F);
      push = flat * (push - dot(push, wall) * wall);
      twist = 2.0F / 3 * flat * dot(twist, wall) * wall;
    }
    const float per_volume = square(state.settings.kernel.inverse_spacing);
    state.force[i].vector += per_volume * (own.force - share * push - cross(twist, arm) / inertia);
    const Vec3f pull =
        own.line > 0 ? own.pull + own.line / max(drop.line, 1e-6F) * (drop.force - push - drop.pull)
                     : Vec3f{};
    state.surface.pull[i] = {{per_volume * pull, static_cast<float>(surface.solid)}};
  }
};

}  // namespace cruor
