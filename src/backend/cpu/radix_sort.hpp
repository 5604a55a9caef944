#pragma once

#include <vector>

#include "backend/cpu/targets.hpp"

namespace cruor {

/// A stable parallel sort of keys, least significant digit first.
class RadixSort {
 public:
  /// It only ever grows.
  void reserve(int capacity, int threads);

  void operator()(const CpuContext& context, const KeySort& sort);

 private:
  static constexpr int widest_digit = 12;

  std::vector<int> spare_origin_;
  std::vector<int> counts_;  ///< for each thread and value of a digit
};

}  // namespace cruor
