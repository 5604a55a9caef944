#pragma once

#include "physics/chambers.hpp"
#include "physics/walls.hpp"

// Turns curvature into force, balanced over each connected surface.
namespace cruor {

/// Lengths are in spacings, and forces in those that a tension of 1 N/m gives over a spacing.
struct DropSums {
  float weight, line;
  Vec3f center, force, torque, wall, pull;
  float inertia;
};

/// The force per unit volume on an interface in a sealed chamber, of the pressures that its two
/// phases leave out of the solve.
struct InterfaceLoad {
  Vec3f even{};  ///< of their difference at one point of the drop, which cannot move a closed one
  Vec3f lift{};  ///< of the rest, which is buoyancy
  Imbalance imbalance;

  CRUOR_INLINE InterfaceLoad(const State& state, int i, Vec3f root) {
    const float weight = state.surface.normal[i].scalar;
    if (!levels_by_phase(state.settings) || !state.sorted.buoyancy[i].sealed || weight == 0 ||
        state.surface.other[i] == 0)
      return;
    const int own = state.sorted.material[i], other = material_of(state.surface.other[i]);
    const Material &inner = state.materials[own], &outer = state.materials[other];
    const auto difference = [&](Vec3f point) {
      return phase_pressure(state, own, point) - phase_pressure(state, other, point);
    };
    // It is shared between the two sides as the tension is, so that they cancel at each particle.
    const float share = inner.density / (inner.density + outer.density);
    const SurfacePoint& point = state.surface.point[i];
    // Smoothing shrinks a curved interface by its curvature times half the kernel's variance.
    const float curvature = state.surface.smoothed[i];
    const float depth = point.depth + 9.0F / 22 * square(state.settings.spacing) * curvature;
    const Vec3f surface = state.sorted.position[i].vector - depth * unit(point.gradient);
    const float here = difference(surface), there = difference(root);
    even = -2 * share * there * point.gradient;
    lift = -2 * share * (here - there) * point.gradient;
    const auto jumps = static_cast<float>(inner.phase - outer.phase);
    imbalance = {weight * jumps * (point.tension / share * curvature - here),
                 weight * square(jumps)};
  }
};

/// What one particle of a surface adds to its drop's sums.
struct SurfaceForce {
  Vec3f root;
  InterfaceLoad load;
  DropSums terms{};

  CRUOR_INLINE SurfaceForce(const State& state, int i)
      : root(state.sorted.position[root_of(state.bodies.parent, i)].vector), load(state, i, root) {
    const float spacing = state.settings.spacing;
    const SurfacePoint point = state.surface.point[i];
    const float weight = state.surface.normal[i].scalar;
    const Vec3f at =
        state.settings.grid.period.shortest(state.sorted.position[i].vector - root) / spacing;
    const float curvature = weight > 0 ? state.surface.smoothed[i] : 0;
    const Vec3f force =
        square(spacing) *
        (point.cohesion + 2 * point.tension * curvature * point.gradient + load.even);
    // The load is no pull of a solid: that feels the pressures themselves.
    const Vec3f pull = point.pull + square(spacing) * load.even;
    terms = {weight,
             point.line,
             weight * at,
             force,
             cross(at, force),
             point.line * point.wall,
             pull,
             weight * length_squared(at)};
  }
};

struct SumDrops {
  static constexpr const char* name = "tension: balance";

  template <class Sums>
  CRUOR_INLINE void operator()(const State& state, int i, Sums& sums) const {
    if (state.surface.near[i] != 0) {
      Body<DropSums>(state, i).add(sums, SurfaceForce(state, i).terms);
    } else if (adheres(state, i)) {
      DropSums terms{};
      for (int k = 0; k < state.contacts.count[i]; ++k) {
        const ContactColumn& column = state.contacts.column[k];
        terms.pull +=
            square(state.settings.spacing) * column.contact[i].adhesion * column.limit[i].vector;
      }
      Body<DropSums>(state, i).add(sums, terms);
    }
  }
};

/// Tension cannot push a free drop along or spin it, nor push one along a flat wall. Rounded to
/// particles it would, so that part is taken out. The force that is left comes from the solids.
struct BalanceDrops {
  static constexpr const char* name = "tension: balance";

  template <class Sums>
  CRUOR_INLINE void operator()(const State& state, int i, Sums& sums) const {
    if (state.surface.near[i] == 0) {
      // On a solid that is wholly under the liquid, it would add up to nothing but noise.
      if (!adheres(state, i) || Body<DropSums>(state, i).total().line > 0) return;
      for (int k = 0; k < state.contacts.count[i]; ++k)
        state.contacts.column[k].contact[i].adhesion = 0;
      return;
    }
    const SurfaceForce surface(state, i);
    const SurfacePoint& point = state.surface.point[i];
    surface.load.imbalance.add(state, sums);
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
    state.force[i].vector +=
        per_volume * (own.force - share * push - cross(twist, arm) / inertia) + surface.load.lift;
    const Vec3f pull = own.line > 0 ? point.pull + own.line / max(drop.line, 1e-6F) *
                                                       (drop.force - push - drop.pull)
                                    : Vec3f{};
    state.surface.pull[i] = {{per_volume * pull, static_cast<float>(point.solid)}};
  }
};

}  // namespace cruor
