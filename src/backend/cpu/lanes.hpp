#pragma once

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "physics/state.hpp"

// This header is compiled once for each instruction set, into the namespace CRUOR_TARGET.
// NOLINTNEXTLINE(misc-redundant-expression)
static_assert(HWY_STATIC_TARGET == CRUOR_HWY_TARGET, "the flags do not select the intended target");

namespace cruor::CRUOR_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Ints = hn::ScalableTag<int>;
inline constexpr int width = static_cast<int>(hn::MaxLanes(Floats()));

struct Mask {
  hn::Mask<Floats> bits;

  friend CRUOR_INLINE bool any(Mask mask) { return !hn::AllFalse(Floats(), mask.bits); }
};

/// A float for each of several particles, with the operations of math/scalar.hpp.
struct Lanes {
  hn::Vec<Floats> raw;

  Lanes() = default;
  CRUOR_INLINE Lanes(hn::Vec<Floats> vector) : raw(vector) {}
  CRUOR_INLINE Lanes(float value) : raw(hn::Set(Floats(), value)) {}

  friend CRUOR_INLINE Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes operator/(Lanes a, Lanes b) { return hn::Div(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
  friend CRUOR_INLINE Mask operator<(Lanes a, Lanes b) { return {hn::Lt(a.raw, b.raw)}; }
  friend CRUOR_INLINE Mask operator>(Lanes a, Lanes b) { return b < a; }

  friend CRUOR_INLINE Lanes min(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes max(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }
  friend CRUOR_INLINE Lanes abs(Lanes a) { return hn::Abs(a.raw); }
  friend CRUOR_INLINE Lanes sqrt(Lanes a) { return hn::Sqrt(a.raw); }
  friend CRUOR_INLINE Lanes round_to_even(Lanes a) { return hn::Round(a.raw); }
  friend CRUOR_INLINE Lanes mul_add(Lanes a, Lanes b, Lanes c) {
    return hn::MulAdd(a.raw, b.raw, c.raw);
  }
  friend CRUOR_INLINE Lanes select(Mask mask, Lanes yes, Lanes no) {
    return hn::IfThenElse(mask.bits, yes.raw, no.raw);
  }

  /// AVX-512's estimate has 14 bits. The others are coarser, and differ between makers.
  friend CRUOR_INLINE Lanes inverse_sqrt(Lanes a) {
    if constexpr (HWY_STATIC_TARGET == HWY_AVX3) return hn::ApproximateReciprocalSqrt(a.raw);
    return 1.0F / sqrt(a);
  }
};

CRUOR_INLINE float sum_of(Lanes a) { return hn::GetLane(hn::SumOfLanes(Floats(), a.raw)); }
CRUOR_INLINE float greatest_of(Lanes a) { return hn::GetLane(hn::MaxOfLanes(Floats(), a.raw)); }
CRUOR_INLINE Mask first_lanes(int count) { return {hn::FirstN(Floats(), min(count, width))}; }

/// Loads 16 bytes into each 128-bit block of a vector: those at `address(lane)`, for every fourth
/// lane.
template <class Tag, class Address>
CRUOR_INLINE hn::Vec<Tag> load_blocks(Tag tag, Address address, int lane) {
  constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));
  if constexpr (lanes == 4) {
    return hn::LoadU(tag, address(lane));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, address, lane + lanes / 2),
                       load_blocks(half, address, lane));
  }
}

/// Gives each lane the four floats at `address(lane)`. Loading whole records and transposing them
/// is nearly three times as fast as four hardware gathers.
template <class Address>
CRUOR_INLINE Packed<Lanes> load_transposed(Address address) {
  const Floats tag;
  const hn::Repartition<std::uint64_t, Floats> pairs;
  const auto a = load_blocks(tag, address, 0), b = load_blocks(tag, address, 1);
  const auto c = load_blocks(tag, address, 2), d = load_blocks(tag, address, 3);
  const auto xy_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, a, b));
  const auto xy_cd = hn::BitCast(pairs, hn::InterleaveLower(tag, c, d));
  const auto zw_ab = hn::BitCast(pairs, hn::InterleaveUpper(tag, a, b));
  const auto zw_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, c, d));
  return {{hn::BitCast(tag, hn::InterleaveLower(pairs, xy_ab, xy_cd)),
           hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_ab, xy_cd)),
           hn::BitCast(tag, hn::InterleaveLower(pairs, zw_ab, zw_cd))},
          hn::BitCast(tag, hn::InterleaveUpper(pairs, zw_ab, zw_cd))};
}

/// `width` consecutive particles, as a lane pass sees them: see SingleSite.
struct Site {
  using Real = Lanes;

  struct Neighbour {
    const int* indices;
    Mask real;

    CRUOR_INLINE Packed<Lanes> load(const Record* records) const {
      return load_transposed([&](int lane) { return &records[indices[lane]].vector.x; });
    }
    CRUOR_INLINE Lanes load(const float* values) const {
      return hn::GatherIndex(Floats(), values, hn::Load(Ints(), indices));
    }
    CRUOR_INLINE Lanes unless_padding(Lanes value) const {
      return hn::IfThenElseZero(real.bits, value.raw);
    }
  };

  int first;

  CRUOR_INLINE Lanes load(const float* values) const { return hn::Load(Floats(), values + first); }
  CRUOR_INLINE Lanes load(const int* values) const {
    return hn::ConvertTo(Floats(), hn::Load(Ints(), values + first));
  }
  CRUOR_INLINE Packed<Lanes> load(const Record* records) const {
    Packed<Lanes> value;
    hn::LoadInterleaved4(Floats(), &records[first].vector.x, value.vector.x.raw, value.vector.y.raw,
                         value.vector.z.raw, value.scalar.raw);
    return value;
  }
  CRUOR_INLINE void store(float* values, Lanes value) const {
    hn::Store(value.raw, Floats(), values + first);
  }
  CRUOR_INLINE void store(Record* records, const Packed<Lanes>& value) const {
    hn::StoreInterleaved4(value.vector.x.raw, value.vector.y.raw, value.vector.z.raw,
                          value.scalar.raw, Floats(), &records[first].vector.x);
  }

  template <class Visit>
  CRUOR_INLINE void for_each_neighbour(const NeighbourLists& lists, Visit visit) const {
    const int* indices = lists.of(first);
    Lanes left = load(lists.count);
    const int* const end = indices + static_cast<int>(greatest_of(left)) * width;
    // The gaps between vectors' lists defeat the processor's own prefetching.
    const int ahead = 3 * width * lists.slots;
    for (; indices != end; indices += width, left = left - 1.0F) {
      hwy::Prefetch(indices + ahead);
      visit(Neighbour{indices, left > 0.0F});
    }
  }
};

}  // namespace cruor::CRUOR_TARGET
