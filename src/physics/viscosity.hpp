#pragma once

#include "physics/pair_laws.hpp"
#include "physics/walls.hpp"

// Implicit viscosity: conjugate gradients, with the diagonal as preconditioner, on
//   density v - step (viscous force of v) = density u,
// where u has every other force, the last pressure and the walls' push included. It starts from the
// last velocity, so a steady flow is solved at once.
namespace cruor {

/// The left side for a velocity field, less the walls' own motion; and its diagonal.
template <class Site, class Real = typename Site::Real>
CRUOR_INLINE Packed<Real> viscous_product(const State& state, const Site& site,
                                          const Record* field) {
  const Kernel kernel = state.settings.kernel;
  const Period period = state.settings.grid.period;
  const Vec3<Real> position = site.load(state.sorted.position).vector;
  const Packed<Real> own = site.load(field);
  Vec3<Real> force = splat(Real(0));
  Real coupling = 0;
  site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
    const Packed<Real> other = neighbour.load(field);
    const Pair<Real> pair(kernel,
                          period.shortest(position - neighbour.load(state.sorted.position).vector));
    const Scaled<Real> term =
        viscous_force(pair, own.vector - other.vector, own.scalar, other.scalar);
    force += term;
    coupling = coupling + neighbour.unless_padding(term.scale);
  });
  const Real step = state.control->step;
  const Real inertia = 1.0F / site.load(state.sorted.inverse_density) +
                       step * own.scalar * site.load(state.contacts.drag).scalar;
  return {inertia * own.vector - step * force, inertia - step * coupling};
}

/// The velocity that the step would end with if there were no viscosity.
template <class Site, class Real = typename Site::Real>
CRUOR_INLINE Vec3<Real> inviscid_velocity(const State& state, const Site& site) {
  Real push[Walls::most];
  return stop_at_walls(state, site, site.load(state.solve.pushed).vector, push);
}

/// Its peak is the scale for the sums that follow.
struct StartViscosity {
  static constexpr const char* name = "viscosity";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Packed<Real> own = site.load(state.sorted.velocity);
    const Packed<Real> product = viscous_product(state, site, state.sorted.velocity);
    const Vec3<Real> wanted = inviscid_velocity(state, site);
    const Vec3<Real> residual =
        wanted / site.load(state.sorted.inverse_density) - product.vector +
        state.control->step * own.scalar * site.load(state.contacts.drag).vector;
    site.store(state.viscous.residual, {residual, 1.0F / product.scalar});
    site.store(state.viscous.direction, {splat(Real(0)), own.scalar});
    site.store(state.viscous.product, {splat(Real(0)), Real(0)});
    return {length(wanted - own.vector), length_squared(residual) / product.scalar};
  }
};

/// Sums the residual's square in the preconditioner's norm. Its peak is that square as a speed.
struct AdvanceViscosity {
  static constexpr const char* name = "viscosity";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Descent& descent = state.control->descent;
    Packed<Real> velocity = site.load(state.sorted.velocity),
                 residual = site.load(state.viscous.residual);
    velocity.vector += Scaled<Real>{descent.stride, site.load(state.viscous.direction).vector};
    residual.vector += Scaled<Real>{-descent.stride, site.load(state.viscous.product).vector};
    site.store(state.sorted.velocity, velocity);
    site.store(state.viscous.residual, residual);
    const Real size = length_squared(residual.vector);
    return {descent.scale * residual.scalar * size,
            square(site.load(state.sorted.inverse_density)) * size};
  }
};

struct TurnViscosity {
  static constexpr const char* name = "viscosity";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> residual = site.load(state.viscous.residual),
                       direction = site.load(state.viscous.direction);
    site.store(state.viscous.direction,
               {mul_add(residual.scalar, residual.vector,
                        Real(state.control->descent.turn) * direction.vector),
                direction.scalar});
  }
};

struct MultiplyViscosity {
  static constexpr const char* name = "viscosity";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Packed<Real> product = viscous_product(state, site, state.viscous.direction);
    site.store(state.viscous.product, product);
    return {state.control->descent.scale *
                dot(product.vector, site.load(state.viscous.direction).vector),
            Real(0)};
  }
};

/// Hands what viscosity did to the pressure solve, as one more force.
struct FinishViscosity {
  static constexpr const char* name = "viscosity";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    Packed<Real> free = site.load(state.solve.free);
    free.vector += site.load(state.sorted.velocity).vector - inviscid_velocity(state, site);
    site.store(state.solve.free, free);
  }
};

}  // namespace cruor
