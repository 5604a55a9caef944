#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "math/portable.hpp"

// The operations of a lane type, for one lane. A SIMD back end overloads the same names.
namespace cruor {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr float huge = 1e30F;

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

template <Scalar T>
CRUOR_INLINE T min(T a, T b) {
  return b < a ? b : a;
}
template <Scalar T>
CRUOR_INLINE T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
CRUOR_INLINE T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}
/// 0 at `from` and beyond it, 1 at `to` and beyond it, and linear between.
CRUOR_INLINE float ramp(float value, float from, float to) {
  return clamp((value - from) / (to - from), 0.0F, 1.0F);
}
template <class T>
CRUOR_INLINE T square(T value) {
  return value * value;
}

CRUOR_INLINE float abs(float x) { return ::fabsf(x); }
CRUOR_INLINE double abs(double x) { return ::fabs(x); }
CRUOR_INLINE float sqrt(float x) { return ::sqrtf(x); }
CRUOR_INLINE double sqrt(double x) { return ::sqrt(x); }
CRUOR_INLINE float round_to_even(float x) { return ::rintf(x); }
CRUOR_INLINE float select(bool condition, float yes, float no) { return condition ? yes : no; }
CRUOR_INLINE bool any(bool condition) { return condition; }

/// The index of the lowest bit that is set; one must be.
CRUOR_INLINE int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

CRUOR_INLINE int count_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

CRUOR_INLINE float inverse_sqrt(float x) {
#ifdef __CUDA_ARCH__
  return ::rsqrtf(x);
#else
  return 1.0F / ::sqrtf(x);
#endif
}

/// a * b + c, fused where the processor has the instruction. Compilers may not fuse on their own.
template <std::floating_point T>
CRUOR_INLINE T mul_add(T a, T b, T c) {
#if defined(__CUDA_ARCH__) || defined(FP_FAST_FMAF)
  if constexpr (std::is_same_v<T, float>) return ::fmaf(a, b, c);
#endif
  return a * b + c;
}

}  // namespace cruor
