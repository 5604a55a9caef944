#pragma once

#include <cub/block/block_reduce.cuh>

#include "backend/one_lane.hpp"
#include "surface/meshing.hpp"

// The state is a kernel parameter. __grid_constant__ lets passes take its address without a copy.
namespace cruor {

inline constexpr int block_size = 128;

inline int blocks_for(int items) { return (items + block_size - 1) / block_size; }

/// The sums of one GPU thread, all of which others share.
struct SharedSums {
  std::uint64_t* stripe;

  CRUOR_INLINE void add(int slot, std::int64_t amount) const {
    if (amount != 0) shared_add(stripe + slot, amount);
  }

  template <int size>
  CRUOR_INLINE void add_to_row(std::uint64_t* row, const std::int64_t (&amounts)[size]) const {
    for (int k = 0; k < size; ++k) SharedSums{row}.add(k, amounts[k]);
  }
};

struct AddTallies {
  __device__ Tally operator()(const Tally& a, const Tally& b) const { return a + b; }
};

template <class Pass>
__global__ void run_once(const __grid_constant__ State state, const Pass pass) {
  pass(state);
}

/// The grid covers the most items that there can be, and `count` says how many there are.
template <class Pass>
__global__ void __launch_bounds__(block_size, 1)
    run_each(const __grid_constant__ State state, const int* count, const Pass pass) {
  const int first = static_cast<int>(blockIdx.x) * block_size,
            i = first + static_cast<int>(threadIdx.x);
  if (first >= *count) return;  // the whole block, so none of it waits in the reduction
  SharedSums sums{stripe_of(state.totals, i % state.totals.stripe_count)};
  const Tally own = i < *count ? tally_of(pass, state, i, sums) : Tally{};
  if constexpr (measures<Pass, int, SharedSums>) {
    using Reduce = cub::BlockReduce<Tally, block_size>;
    __shared__ typename Reduce::TempStorage storage;
    const Tally block = Reduce(storage).Reduce(own, AddTallies{});
    if (threadIdx.x != 0) return;
    shared_add(&state.control->tally.sum, block.sum);
    atomicMax(&state.control->tally.peak, block.peak);
  }
}

template <class Pass>
__global__ void __launch_bounds__(block_size, 1)
    run_meshing(const __grid_constant__ Meshing meshing, int count, const Pass pass) {
  const int i = static_cast<int>(blockIdx.x * block_size + threadIdx.x);
  if (i < count) pass(meshing, i);
}

/// Tells a graph's loop whether to go round again.
__global__ void set_condition(cudaGraphConditionalHandle loop, const int* flag) {
  cudaGraphSetConditional(loop, *flag != 0 ? 1 : 0);
}

}  // namespace cruor
