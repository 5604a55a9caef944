#pragma once

#include "physics/kernel.hpp"

// What one neighbour does to a particle. `Real` is a SIMD vector on the CPU and a float on a GPU.
// Forces are per unit volume, and equal and opposite within each pair.
namespace cruor {

template <class Real>
struct Pair {
  Vec3<Real> offset;  ///< from the neighbour to the particle
  Real distance_squared;
  Real slope;     ///< the kernel's gradient is this times the offset
  Real coupling;  ///< the same for what diffuses, which must stay bounded as two particles meet

  CRUOR_INLINE Pair(const Kernel& kernel, Vec3<Real> from_neighbour)
      : offset(from_neighbour),
        distance_squared(length_squared(from_neighbour)),
        slope(kernel.slope(distance_squared)),
        coupling(max(slope, Real(-1.3F * square(kernel.inverse_spacing)))) {}
};

/// A vector as a size and a direction, so that adding it to a sum is one fused step on each axis.
template <class Real>
struct Scaled {
  Real scale;
  Vec3<Real> vector;

  friend CRUOR_INLINE void operator+=(Vec3<Real>& sum, const Scaled& term) {
    sum = mul_add(term.scale, term.vector, sum);
  }
};

template <class Real>
CRUOR_INLINE Scaled<Real> kernel_gradient(const Pair<Real>& pair) {
  return {pair.slope, pair.offset};
}

/// The gradient of pressure, in the symmetric form that conserves momentum.
template <class Real>
CRUOR_INLINE Scaled<Real> pressure_gradient(const Pair<Real>& pair, Real own, Real other) {
  return {(own + other) * pair.slope, pair.offset};
}

/// How fast density over rest density rises.
template <class Real>
CRUOR_INLINE Real compression_rate(const Pair<Real>& pair, Vec3<Real> relative_velocity) {
  return pair.slope * dot(relative_velocity, pair.offset);
}

/// Newtonian viscous force (Morris, Fox and Zhu 1997), with the harmonic mean of two viscosities,
/// which is what layers in series have.
template <class Real>
CRUOR_INLINE Scaled<Real> viscous_force(const Pair<Real>& pair, Vec3<Real> relative_velocity,
                                        Real own, Real other) {
  return {4.0F * own * other / (own + other + 1e-20F) * pair.coupling, relative_velocity};
}

}  // namespace cruor
