#pragma once

#include "backend/cpu/lanes.hpp"

namespace cruor::CRUOR_TARGET {

/// For each mask of eight lanes, the lanes that it sets.
struct ChosenLanes {
  int lanes[256][8] = {};

  constexpr ChosenLanes() {
    for (int bits = 0; bits < 256; ++bits) {
      for (int lane = 0, count = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) lanes[bits][count++] = lane;
      }
    }
  }
};

/// Moves the chosen lanes of a vector to its front. Without AVX-512 that takes a table, and Highway
/// 1.0.3 copies its own to the stack at each use.
class Packer {
 public:
  explicit CRUOR_INLINE Packer(hn::Mask<Floats> chosen) : chosen_(chosen) {}

  CRUOR_INLINE int count() const { return static_cast<int>(hn::CountTrue(Floats(), chosen_)); }

  template <class Tag>
  CRUOR_INLINE void store(hn::Vec<Tag> values, Tag tag, hn::TFromD<Tag>* to) const {
    if constexpr (width > 8) {
      hn::StoreU(hn::Compress(values, hn::RebindMask(tag, chosen_)), tag, to);
    } else {
      alignas(64) static constexpr ChosenLanes table;
      std::uint8_t bits[8] = {};
      hn::StoreMaskBits(Floats(), chosen_, bits);
      hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(tag, table.lanes[bits[0]])), tag,
                 to);
    }
  }

 private:
  hn::Mask<Floats> chosen_;
};

}  // namespace cruor::CRUOR_TARGET
