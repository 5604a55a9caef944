#pragma once

#include "physics/pair_laws.hpp"
#include "physics/state.hpp"

namespace cruor {

/// Finds which way each particle's own phase lies from it. To a phase, air and other phases are
/// alike outside, and a wall continues whatever touches it.
struct Survey {
  static constexpr const char* name = "survey";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Kernel kernel = state.settings.kernel;
    const Period period = state.settings.grid.period;
    const Packed<Real> own = site.load(state.survey.tagged);
    Real like = Kernel::peak, all = Kernel::peak;
    Vec3<Real> like_gradient = splat(Real(0)), all_gradient = like_gradient;
    site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
      const Packed<Real> next = neighbour.load(state.survey.tagged);
      const Pair<Real> pair(kernel, period.shortest(own.vector - next.vector));
      const Real value = neighbour.unless_padding(kernel.value(pair.distance_squared));
      const auto alike = same_phase(own.scalar, next.scalar);
      all = all + value;
      all_gradient += kernel_gradient(pair);
      like = like + select(alike, value, Real(0));
      like_gradient += Scaled<Real>{select(alike, pair.slope, Real(0)), pair.offset};
    });
    site.store(state.survey.like, {like_gradient, like});
    site.store(state.survey.all, {all_gradient, all});
  }
};

/// The gradient of the share that some particles have of the space that walls leave, from their sum
/// of kernels and its gradient. It points into the liquid, and is half over the spacing at a flat
/// surface.
CRUOR_INLINE Vec3f colour_gradient(const Packed<float>& sum, const Packed<float>& walls) {
  const float open = max(1 - walls.scalar, 0.4F);
  return mul_add(min(sum.scalar / open, 1.0F), walls.vector, sum.vector) / open;
}

/// Whether the particle lies at a free surface, by the survey.
CRUOR_INLINE bool is_exposed(const State& state, int i) {
  return state.settings.spacing *
             length(colour_gradient(state.survey.all[i], state.contacts.share[i])) >
         0.38F;
}

}  // namespace cruor
