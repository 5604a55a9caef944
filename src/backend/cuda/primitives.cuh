#pragma once

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>
#include <vector>

#include "backend/backend.hpp"
#include "backend/cuda/status.cuh"

namespace cruor {

/// CUB's sort and scan, with the memory that they need. That only grows, and stays where it is
/// until it must, so a call that has been made once can then be captured in a graph.
class Primitives {
 public:
  Primitives(Backend& backend, cudaStream_t stream) : backend_(backend), stream_(stream) {}

  /// Makes room for `sort`, and runs nothing.
  void prepare(const KeySort& keys) {
    if (keys.count > index_count_) {
      std::vector<int> indices(keys.count + keys.count / 8);
      std::iota(indices.begin(), indices.end(), 0);
      index_count_ = 0;
      indices_.reset(backend_.allocate(indices.size() * sizeof(int)));
      backend_.upload(indices_.get(), indices.data(), indices.size() * sizeof(int));
      index_count_ = static_cast<int>(indices.size());
    }
    std::size_t bytes = 0;
    sort_pairs(nullptr, bytes, keys);
    reserve(bytes);
  }

  void sort(const KeySort& keys) {
    prepare(keys);
    std::size_t bytes = scratch_bytes_;
    sort_pairs(scratch_.get(), bytes, keys);
  }

  void scan(Offset* counts, int count) {
    std::size_t bytes = 0;
    check(cub::DeviceScan::ExclusiveSum(nullptr, bytes, counts, count, stream_), "sizing a scan");
    reserve(bytes);
    check(cub::DeviceScan::ExclusiveSum(scratch_.get(), bytes, counts, count, stream_), "scanning");
  }

 private:
  /// With no scratch, this only sets how much is needed.
  void sort_pairs(void* scratch, std::size_t& bytes, const KeySort& keys) const {
    // No key is negative, so they sort the same as unsigned numbers, by their low bits alone.
    check(cub::DeviceRadixSort::SortPairs(scratch, bytes,
                                          reinterpret_cast<const std::uint64_t*>(keys.unsorted),
                                          reinterpret_cast<std::uint64_t*>(keys.sorted),
                                          static_cast<const int*>(indices_.get()), keys.origin,
                                          keys.count, 0, keys.bits, stream_),
          "sorting");
  }

  void reserve(std::size_t bytes) {
    if (bytes <= scratch_bytes_) return;
    scratch_bytes_ = 0;
    scratch_.reset(backend_.allocate(bytes + bytes / 8));
    scratch_bytes_ = bytes + bytes / 8;
  }

  Backend& backend_;
  cudaStream_t stream_;
  DeviceMemory indices_;  ///< 0, 1, 2 and so on
  DeviceMemory scratch_;
  int index_count_ = 0;
  std::size_t scratch_bytes_ = 0;
};

}  // namespace cruor
