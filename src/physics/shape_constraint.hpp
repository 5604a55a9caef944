#pragma once

#include "physics/pair_laws.hpp"
#include "physics/state.hpp"

// Shape matching (Mueller et al. 2005) as Chen, Dang and Ye (2015) use it for blood. Each
// particle's neighbourhood is a region, with the rotation that best fits its rest shape, and
// particles are drawn to where their regions want them. A particle carries its displacement from
// its rest place, which fades as the liquid flows: so the pull is a stiffness and the fading a
// time, and neither depends on the step.
namespace cruor {

/// Calls `visit(neighbour, stiffness, offset, rest_offset)`. Particles that were far apart at rest,
/// as when two drops meet, are not bound until that has faded.
template <class Site, class Visit>
CRUOR_INLINE void for_each_bond(const State& state, const Site& site, Visit visit) {
  using Real = typename Site::Real;
  const Kernel kernel = state.settings.kernel;
  const Period period = state.settings.grid.period;
  const Vec3<Real> position = site.load(state.sorted.position).vector;
  const Packed<Real> own = site.load(state.sorted.displacement);
  site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
    const Packed<Real> other = neighbour.load(state.sorted.displacement);
    const Vec3<Real> offset =
        period.shortest(position - neighbour.load(state.sorted.position).vector);
    const Vec3<Real> rest = offset - (own.vector - other.vector);
    visit(neighbour, min(own.scalar, other.scalar) * kernel.value(length_squared(rest)), offset,
          rest);
  });
}

/// One step from the last rotation towards the best (Mueller et al. 2016).
struct FitRegions {
  static constexpr const char* name = "shape constraint";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> last = site.load(state.sorted.rotation);
    // A new particle's zeros become no rotation.
    const Rotation<Real> rotation{
        last.vector, last.scalar + (1.0F - length_squared(last.vector) - square(last.scalar))};
    Vec3<Real> torque = splat(Real(0));
    Real extent = 1e-20F;
    for_each_bond(
        state, site,
        [&](const auto& /*neighbour*/, Real stiffness, Vec3<Real> offset, Vec3<Real> rest) {
          torque += Scaled<Real>{stiffness, cross(rotation(rest), offset)};
          extent = mul_add(stiffness, length_squared(rest) + length_squared(offset), extent);
        });
    const Rotation<Real> next = Rotation<Real>{(1.4F / extent) * torque, Real(1)} * rotation;
    const Real scale = 1.0F / sqrt(length_squared(next.vector) + square(next.scalar));
    site.store(state.sorted.rotation, {scale * next.vector, scale * next.scalar});
  }
};

struct PullToShape {
  static constexpr const char* name = "shape constraint";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> own = site.load(state.sorted.rotation);
    Vec3<Real> force = site.load(state.force).vector;
    for_each_bond(state, site,
                  [&](const auto& neighbour, Real stiffness, Vec3<Real> offset, Vec3<Real> rest) {
                    const Packed<Real> other = neighbour.load(state.sorted.rotation);
                    const Vec3<Real> goals = Rotation<Real>{own.vector, own.scalar}(rest) +
                                             Rotation<Real>{other.vector, other.scalar}(rest);
                    force += Scaled<Real>{stiffness, Real(0.5F) * goals - offset};
                  });
    site.store(state.force, {force, Real(0)});
  }
};

}  // namespace cruor
