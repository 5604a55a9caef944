#pragma once

#include <vector>

#include "backend/cpu/targets.hpp"

namespace cruor {

/// A stable parallel sort of the particles' keys, least significant digit first.
class RadixSort {
 public:
  void reserve(int capacity, int threads);

  /// Fills `key` and `origin`, and spoils `unsorted_key`.
  void operator()(const CpuContext& context);

 private:
  static constexpr int widest_digit = 12;

  std::vector<int> spare_origin_;
  std::vector<int> counts_;  ///< for each thread and value of a digit
};

}  // namespace cruor
