#pragma once

#include <type_traits>

#include "math/scalar.hpp"

namespace cruor {

/// A vector over a lane type: float, double, or several floats side by side.
template <class Real>
struct Vec3 {
  Real x, y, z;

  CRUOR_INLINE Real& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  CRUOR_INLINE const Real& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  friend CRUOR_INLINE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend CRUOR_INLINE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend CRUOR_INLINE Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend CRUOR_INLINE Vec3 operator*(Real s, Vec3 a) { return {s * a.x, s * a.y, s * a.z}; }
  friend CRUOR_INLINE Vec3 operator/(Vec3 a, Real s) { return {a.x / s, a.y / s, a.z / s}; }
  CRUOR_INLINE Vec3& operator+=(Vec3 b) { return *this = *this + b; }
  CRUOR_INLINE Vec3& operator-=(Vec3 b) { return *this = *this - b; }
};

using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

/// The same vector in another precision, or in every lane.
template <class To, class From>
CRUOR_INLINE Vec3<To> cast(Vec3<From> a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

template <class Real>
CRUOR_INLINE Vec3<Real> splat(Real value) {
  return {value, value, value};
}

template <class Real>
CRUOR_INLINE Vec3<Real> mul_add(Real s, Vec3<Real> a, Vec3<Real> b) {
  return {mul_add(s, a.x, b.x), mul_add(s, a.y, b.y), mul_add(s, a.z, b.z)};
}

template <class Real>
CRUOR_INLINE Real dot(Vec3<Real> a, Vec3<Real> b) {
  return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z));
}

template <class Real>
CRUOR_INLINE Vec3<Real> cross(Vec3<Real> a, Vec3<Real> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class Real>
CRUOR_INLINE Real length_squared(Vec3<Real> a) {
  return dot(a, a);
}

template <class Real>
CRUOR_INLINE Real length(Vec3<Real> a) {
  return sqrt(dot(a, a));
}

template <class Real>
CRUOR_INLINE Vec3<Real> min(Vec3<Real> a, Vec3<Real> b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class Real>
CRUOR_INLINE Vec3<Real> max(Vec3<Real> a, Vec3<Real> b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class Real>
CRUOR_INLINE Vec3<Real> abs(Vec3<Real> a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}

template <class Real>
CRUOR_INLINE Real largest(Vec3<Real> a) {
  return max(a.x, max(a.y, a.z));
}

/// The unit vector along `a`, or `fallback` if `a` has no direction.
template <Scalar Real>
CRUOR_INLINE Vec3<Real> unit_or(Vec3<Real> a, Vec3<Real> fallback) {
  const Real size = length(a);
  return size > Real(1e-18) ? (1 / size) * a : fallback;
}

template <Scalar Real>
CRUOR_INLINE Vec3<Real> unit(Vec3<Real> a) {
  return unit_or(a, Vec3<Real>{0, 1, 0});
}

/// Some unit vector at right angles to `a`.
template <Scalar Real>
CRUOR_INLINE Vec3<Real> perpendicular(Vec3<Real> a) {
  return unit(abs(a.x) > abs(a.z) ? Vec3<Real>{-a.y, a.x, 0} : Vec3<Real>{0, -a.z, a.y});
}

}  // namespace cruor
