#pragma once

#include "physics/wide.hpp"

namespace cruor {

/// Fits how fast the normal turns along the surface, which is exact on a sphere however it is
/// sampled. Two liquids share one interface, so each uses the other's normals too, turned round.
struct FindCurvature {
  static constexpr const char* name = "tension: curvature";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> own = site.load(state.surface.normal);
    Real turn = 0, extent = 1e-4F * square(state.settings.spacing);
    if (any(own.scalar > 0.0F)) {
      const Real enclosed = site.load(state.surface.curvature).vector.y;
      for_each_wide(state, site, [&](const auto& neighbour, const WidePair<Real>& pair) {
        const Packed<Real> other = neighbour.load(state.surface.normal);
        const Real weight =
            select(pair.alike, Real(1), enclosed) * other.scalar * square(pair.nearness);
        const Real side = select(pair.alike, Real(1), Real(-1));
        turn = mul_add(weight, dot(own.vector - side * other.vector, pair.offset), turn);
        extent = mul_add(weight, length_squared(pair.offset) - square(dot(pair.offset, own.vector)),
                         extent);
      });
    }
    site.store(state.surface.smoothed, 2.0F * turn / extent);
  }
};

/// Carries a particle's curvature out to the surface, and packs it beside its position.
struct LiftCurvature {
  static constexpr const char* name = "tension: normals";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const float weight = state.surface.normal[i].scalar,
                most = state.settings.kernel.inverse_spacing;
    const float curvature = weight > 0 ? clamp(state.surface.smoothed[i], -most, most) : 0;
    const float depth = weight > 0 ? state.surface.point[i].depth : 0;
    state.surface.curvature[i].vector.x = curvature / (1 + 0.5F * curvature * depth);
    state.surface.curvature[i].scalar = weight;
  }
};

struct SmoothCurvature {
  static constexpr const char* name = "tension: smoothing";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> own = site.load(state.surface.curvature);
    if (!any(own.scalar > 0.0F)) return;
    Real total = own.scalar + 1e-10F, sum = own.scalar * own.vector.x;
    for_each_wide(state, site, [&](const auto& neighbour, const WidePair<Real>& pair) {
      const Packed<Real> other = neighbour.load(state.surface.curvature);
      const Real weight =
          neighbour.unless_padding(select(pair.alike, Real(1), own.vector.y) * other.scalar *
                                   pair.nearness * square(square(pair.nearness)));
      total = total + weight;
      sum = mul_add(select(pair.alike, weight, -weight), other.vector.x, sum);
    });
    site.store(state.surface.smoothed, sum / total);
  }
};

}  // namespace cruor
