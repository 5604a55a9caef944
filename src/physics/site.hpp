#pragma once

#include "physics/state.hpp"

namespace cruor {

/// One particle, as a lane pass sees it. A SIMD back end has the same members for several at once.
struct SingleSite {
  using Real = float;

  struct Neighbour {
    int index;

    CRUOR_INLINE Packed<float> load(const Record* records) const {
      const Record record = records[index];
      return record;
    }
    CRUOR_INLINE float load(const float* values) const { return values[index]; }
    /// Zero for the padding that evens out the lists of several lanes.
    CRUOR_INLINE float unless_padding(float value) const { return value; }
  };

  int index;

  CRUOR_INLINE float load(const float* values) const { return values[index]; }
  CRUOR_INLINE float load(const int* values) const { return static_cast<float>(values[index]); }
  CRUOR_INLINE Packed<float> load(const Record* records) const {
    return Neighbour{index}.load(records);
  }
  CRUOR_INLINE void store(float* values, float value) const { values[index] = value; }
  CRUOR_INLINE void store(Record* records, Packed<float> value) const { records[index] = {value}; }

  template <class Visit>
  CRUOR_INLINE void for_each_neighbour(const NeighbourLists& lists, Visit visit) const {
    const int* entry = lists.of(index);
    CRUOR_UNROLL_ON_GPU
    for (int k = lists.count[index]; k > 0; --k, entry += lists.width) visit(Neighbour{*entry});
  }
};

}  // namespace cruor
