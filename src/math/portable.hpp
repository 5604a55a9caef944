#pragma once

// Code that every back end shares is compiled once for each instruction set, and by nvcc. It must
// leave no weak symbol behind, or the linker could hand an AVX-512 copy to baseline code. So a
// shared function is either forced inline or, if it is large, private to its object file.
#ifdef __CUDACC__
#define CRUOR_INLINE __host__ __device__ __forceinline__
#define CRUOR_LOCAL [[maybe_unused]] static __host__ __device__
#define CRUOR_UNROLL _Pragma("unroll")
#define CRUOR_UNROLL_ON_GPU _Pragma("unroll 4")
#define CRUOR_VECTORISE
#else
#define CRUOR_INLINE inline __attribute__((always_inline))
#define CRUOR_LOCAL [[maybe_unused]] static inline
#define CRUOR_UNROLL _Pragma("GCC unroll 16")
#define CRUOR_UNROLL_ON_GPU
// A short loop that is unrolled first is no longer seen as one vector operation.
#define CRUOR_VECTORISE _Pragma("GCC unroll 1")
#endif
