#include "backend/cpu/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cruor {

void RadixSort::reserve(int capacity, int threads) {
  spare_origin_.resize(std::max<std::size_t>(spare_origin_.size(), capacity));
  counts_.resize(static_cast<std::size_t>(threads) << widest_digit);
}

void RadixSort::operator()(const CpuContext& context, const KeySort& sort) {
  const int count = sort.count, key_bits = sort.bits;
  const int widest =
      std::clamp(static_cast<int>(std::bit_width<unsigned>(count)) - 1, 4, widest_digit);
  const int digits = (key_bits + widest - 1) / widest;
  const int digit_bits = (key_bits + digits - 1) / digits;
  const int values = 1 << digit_bits;

  CellKey* keys = sort.unsorted;
  CellKey* next_keys = sort.sorted;
  int* origins = digits % 2 == 0 ? sort.origin : spare_origin_.data();
  int* next_origins = digits % 2 == 0 ? spare_origin_.data() : sort.origin;
  int* const counts = counts_.data();
  for (int shift = 0; shift < digits * digit_bits; shift += digit_bits) {
    const int parts = share_out(context, count, [=](int part, int first, int end) {
      int* const own = counts + part * values;
      std::fill_n(own, values, 0);
      for (int i = first; i < end; ++i) ++own[keys[i] >> shift & (values - 1)];
    });
    for (int value = 0, total = 0; value < values; ++value) {
      for (int part = 0; part < parts; ++part) {
        total += std::exchange(counts[part * values + value], total);
      }
    }
    share_out(context, count, [=](int part, int first, int end) {
      int* const own = counts + part * values;
      for (int i = first; i < end; ++i) {
        const int place = own[keys[i] >> shift & (values - 1)]++;
        next_keys[place] = keys[i];
        next_origins[place] = shift == 0 ? i : origins[i];
      }
    });
    std::swap(keys, next_keys);
    std::swap(origins, next_origins);
  }
  if (keys != sort.sorted) {
    share_out(context, count, [=](int /*part*/, int first, int end) {
      std::copy(keys + first, keys + end, next_keys + first);
    });
  }
}

void sort_keys(const CpuContext& context, const KeySort& keys) { (*context.sort)(context, keys); }

}  // namespace cruor
