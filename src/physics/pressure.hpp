#pragma once

#include "physics/pair_laws.hpp"
#include "physics/walls.hpp"
#include "solver/ceiling.hpp"

// The passes of both pressure solvers. Each finds pressures, never negative, under which no
// particle ends the step denser than it may. They differ in how they predict that density.
namespace cruor {

enum class Stage {
  positions,  ///< PCISPH (Solenthaler and Pajarola 2009): sum the kernel at the predicted positions
  divergence,  ///< DFSPH (Bender and Koschier 2015), first: a velocity that compresses nothing
  density      ///< DFSPH, second: a move that also undoes the compression there is
};

/// Sets the velocity that a pressure gradient leads to, and what the stage predicts from.
template <Stage stage, class Site, class Real>
CRUOR_INLINE void predict(const State& state, const Site& site, const Packed<Real>& own,
                          Vec3<Real> free_velocity, Vec3<Real> gradient) {
  const Real step = state.control->step;
  const Vec3<Real> pushed =
      mul_add(-step * site.load(state.sorted.inverse_density), gradient, free_velocity);
  if (stage != Stage::density) site.store(state.solve.pushed, {pushed, Real(0)});
  Real push[Walls::most];
  const Vec3<Real> velocity = stop_at_walls(state, site, pushed, push);
  site.store(state.solve.trial, {stage == Stage::positions
                                     ? mul_add(Real(state.control->horizon), velocity, own.vector)
                                     : velocity,
                                 own.scalar});
}

/// One walk over the neighbours gives density, viscosity, the solver's diagonal, and the force of
/// the last step's pressure, from which the solve starts. It measures compression.
template <Stage stage>
struct AddForces {
  static constexpr const char* name = "density and forces";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Kernel kernel = state.settings.kernel;
    const Period period = state.settings.grid.period;
    const Packed<Real> own = site.load(state.sorted.position);
    const Packed<Real> own_motion = site.load(state.sorted.velocity);
    const Vec3<Real> position = own.vector, velocity = own_motion.vector;
    const Real pressure = own.scalar, viscosity = own_motion.scalar;
    const Packed<Real> walls = site.load(state.contacts.share);

    const Real inverse_density = site.load(state.sorted.inverse_density);
    const bool several = state.settings.several_liquids;
    Real density = walls.scalar + Kernel::peak, squares = 0;
    Vec3<Real> density_gradient = walls.vector, gradient = pressure * walls.vector;
    Vec3<Real> viscous = splat(Real(0));
    site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
      const Packed<Real> other = neighbour.load(state.sorted.position);
      const Packed<Real> motion = neighbour.load(state.sorted.velocity);
      const Pair<Real> pair(kernel, period.shortest(position - other.vector));
      density = density + neighbour.unless_padding(kernel.value(pair.distance_squared));
      density_gradient += kernel_gradient(pair);
      const Real lightness =
          several ? neighbour.load(state.sorted.inverse_density) : inverse_density;
      squares = mul_add(pair.slope * pair.distance_squared, pair.slope * lightness, squares);
      gradient += pressure_gradient(pair, pressure, other.scalar);
      viscous += viscous_force(pair, velocity - motion.vector, viscosity, motion.scalar);
    });

    const Real step = state.control->step;
    const Packed<Real> drag = site.load(state.contacts.drag);
    Vec3<Real> force = viscous + viscosity * (drag.vector - drag.scalar * velocity);
    if (state.control->is_implicit) force = splat(Real(0));
    if (state.settings.has_forces()) force += site.load(state.force).vector;
    const Vec3<Real> free =
        velocity + step * (inverse_density * force + cast<Real>(state.settings.gravity));
    // A particle with few neighbours is given the diagonal of one in a full lattice.
    const Real diagonal = max(inverse_density * length_squared(density_gradient) + squares,
                              0.425F * square(kernel.inverse_spacing) * inverse_density);
    site.store(state.solve.free, {free, density});
    site.store(state.solve.stiffness, 1.0F / (step * state.control->horizon * diagonal));
    site.store(state.solve.pressed, own);
    predict<stage>(state, site, own, free, gradient);
    const Real compression = max(density - 1.0F, Real(0));
    return {compression, compression};
  }
};

template <Stage stage>
struct ApplyPressure {
  static constexpr const char* name = "pressure force";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Kernel kernel = state.settings.kernel;
    const Period period = state.settings.grid.period;
    const Packed<Real> own = site.load(state.solve.pressed);
    Vec3<Real> gradient = own.scalar * site.load(state.contacts.share).vector;
    site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
      const Packed<Real> other = neighbour.load(state.solve.pressed);
      const Pair<Real> pair(kernel, period.shortest(own.vector - other.vector));
      gradient += pressure_gradient(pair, own.scalar, other.scalar);
    });
    const Record* free = stage == Stage::density ? state.solve.pushed : state.solve.free;
    predict<stage>(state, site, own, site.load(free).vector, gradient);
  }
};

/// Predicts each density and corrects the pressure for it. It sums the error that was left; its
/// peak is the square of the speed that pressure has added.
template <Stage stage>
struct CorrectPressure {
  static constexpr const char* name = "density error";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE Measure<Real> operator()(const State& state, const Site& site) const {
    const Control& control = *state.control;
    const Packed<Real> own = site.load(state.solve.pressed);
    const Packed<Real> free = site.load(state.solve.free);
    const Real density = free.scalar;
    const Real stiffness = site.load(state.solve.stiffness);
    const Prediction<Real> next = predicted(state, site, own, density);
    // Pressure that alternates from one particle to the next moves nothing, so the error cannot see
    // it, and it would grow. A little diffusion holds it down (Brezzi and Pitkaranta 1984).
    const Real error = next.density - allowed(state, density) - 0.05F * next.roughness / stiffness;
    const Real carried =
        control.momentum > 0 ? control.momentum * site.load(state.solve.change) : Real(0);
    const Real most = only_shifts(control) ? Real(huge) : most_pressure(state, site, density);
    const Real pressure =
        clamp(own.scalar + carried + control.gain * stiffness * error, Real(0), most);
    site.store(state.solve.change, pressure - own.scalar);
    site.store(state.solve.pressed, {own.vector, pressure});
    // It is an error only as far as the pressure is free to answer it.
    const Real residual = abs(clamp(error * stiffness, -own.scalar, most - own.scalar)) / stiffness;
    // Pressure that a wall takes up moves nothing.
    const Vec3<Real> trial = site.load(state.solve.trial).vector;
    const Vec3<Real> velocity =
        stage == Stage::positions ? Real(1 / control.horizon) * (trial - own.vector) : trial;
    return {residual, min(length_squared(site.load(state.solve.pushed).vector - free.vector),
                          length_squared(velocity - free.vector))};
  }

 private:
  /// DFSPH's second pressure gives no speed and never builds up, so only a jam need restrain it.
  static CRUOR_INLINE bool only_shifts(const Control& control) {
    return stage == Stage::density && !control.jammed;
  }

  template <class Real>
  struct Prediction {
    Real density;
    Real roughness;  ///< how far the pressure stands above the neighbours'
  };

  template <class Site, class Real>
  static CRUOR_INLINE Prediction<Real> predicted(const State& state, const Site& site,
                                                 const Packed<Real>& own, Real density) {
    const Kernel kernel = state.settings.kernel;
    const Period period = state.settings.grid.period;
    const Real horizon = state.control->horizon;
    const Vec3<Real> trial = site.load(state.solve.trial).vector;
    const Packed<Real> walls = site.load(state.contacts.share);
    const Real wall_rate = site.load(state.contacts.rate);
    Real roughness = 0;
    if constexpr (stage == Stage::positions) {
      Real sum = Kernel::peak +
                 max(walls.scalar + dot(walls.vector, trial - own.vector) + horizon * wall_rate,
                     min(walls.scalar, Real(0)));
      site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
        const Packed<Real> other = neighbour.load(state.solve.trial);
        const Real value = kernel.value(length_squared(period.shortest(trial - other.vector)));
        sum = sum + neighbour.unless_padding(value);
        roughness = mul_add(value, own.scalar - other.scalar, roughness);
      });
      return {sum, roughness};
    } else {
      Real rate = dot(walls.vector, trial) + wall_rate;
      site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
        const Packed<Real> other = neighbour.load(state.solve.trial);
        const Pair<Real> pair(
            kernel, period.shortest(own.vector - neighbour.load(state.sorted.position).vector));
        rate = rate + compression_rate(pair, trial - other.vector);
        roughness =
            mul_add(kernel.value(pair.distance_squared), own.scalar - other.scalar, roughness);
      });
      return {mul_add(horizon, rate, density), roughness};
    }
  }

  /// The density that a particle may end the step with. Great overlaps, as under a source, are
  /// eased over a few steps, and a step that is cut short undoes only its share: either would be a
  /// burst.
  template <class Real>
  static CRUOR_INLINE Real allowed(const State& state, Real density) {
    const Real compression = max(density - 1.0F, Real(0));
    if (stage == Stage::divergence) return 1.0F + compression;
    const Control& control = *state.control;
    const float time = only_shifts(control) ? control.natural_step : relief_time(state);
    const Real relief =
        control.horizon *
        min(compression * (1 / time), (0.6F * compression + 0.03F) * (1 / control.easing_time));
    return 1.0F + compression - relief;
  }
};

/// Trades DFSPH's two pressures: the one at work for the one in store.
struct SwapPressures {
  static constexpr const char* name = "swap pressures";

  float kept;  ///< the share of the stored one to start from

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Packed<Real> own = site.load(state.solve.pressed);
    site.store(state.solve.pressed, {own.vector, kept * site.load(state.sorted.correction)});
    site.store(state.sorted.correction, own.scalar);
  }
};

}  // namespace cruor
