#pragma once

#include <cstdint>

#include "math/portable.hpp"

// The few operations by which particles share a word within a pass. None orders other memory.
namespace cruor {

CRUOR_INLINE int shared_load(const int* word) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile int*>(word);
#else
  return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

CRUOR_INLINE void shared_store(int* word, int value) {
#ifdef __CUDA_ARCH__
  *static_cast<volatile int*>(word) = value;
#else
  __atomic_store_n(word, value, __ATOMIC_RELAXED);
#endif
}

/// Whether the word held `expected`, and so was replaced.
CRUOR_INLINE bool shared_replace(int* word, int expected, int value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(word, expected, value) == expected;
#else
  return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED);
#endif
}

/// Returns what the word held before.
CRUOR_INLINE std::uint64_t shared_add(std::uint64_t* word, std::uint64_t amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(reinterpret_cast<unsigned long long*>(word), amount);
#else
  return __atomic_fetch_add(word, amount, __ATOMIC_RELAXED);
#endif
}

}  // namespace cruor
