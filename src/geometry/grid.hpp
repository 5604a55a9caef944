#pragma once

#include <cstdint>

#include "math/bounds.hpp"

namespace cruor {

/// Orders cells by z, then y, then x, so that a run of cells along x is a run of sorted particles.
using CellKey = std::int64_t;

/// Keys to sort, and what becomes of them.
struct KeySort {
  CellKey* unsorted;  ///< none is negative; the sort spoils them
  CellKey* sorted;
  int* origin;  ///< the index in `unsorted`
  int count, bits;
};

/// The lengths after which space repeats. Both are zero on an axis that does not.
struct Period {
  Vec3f length{}, inverse{};
  bool any = false;

  /// The shortest of the offsets that join the same two points.
  template <class Real>
  CRUOR_INLINE Vec3<Real> shortest(Vec3<Real> offset) const {
    if (!any) return offset;
    return {offset.x - length.x * round_to_even(offset.x * inverse.x),
            offset.y - length.y * round_to_even(offset.y * inverse.y),
            offset.z - length.z * round_to_even(offset.z * inverse.z)};
  }
};

/// A uniform grid whose cell is the support radius, cut finer along x to shorten each run. No cell
/// is stored: the particles' sorted keys are the whole structure, so empty space costs nothing.
struct Grid {
  static constexpr int slices = 4;  ///< of a cell, along x

  Vec3f corner{}, inverse_cell{};
  Vec3<int> cells{1, 1, 1};
  Period period;
  float radius = 0;  ///< two particles are neighbours if they are nearer than this

  CRUOR_INLINE CellKey key(int x, int y, int z) const {
    return (CellKey{z} * cells.y + y) * cells.x + x;
  }

  /// Sorts after every cell.
  CRUOR_INLINE CellKey end_key() const { return key(0, 0, cells.z); }

  CRUOR_INLINE CellKey key(Vec3f point) const {
    return key(cell(point.x, 0), cell(point.y, 1), cell(point.z, 2));
  }

  /// Calls `visit(first, end)` for disjoint runs of keys that cover `box`.
  template <class Visit>
  CRUOR_INLINE void for_each_run(const Bounds<float>& box, Visit visit) const {
    const Span x = span(box, 0), y = span(box, 1), z = span(box, 2);
    for (int k = z.first; k < z.end; ++k) {
      for (int j = y.first; j < y.end; ++j) {
        const CellKey row = key(0, j < cells.y ? j : j - cells.y, k < cells.z ? k : k - cells.z);
        for (int from = x.first, to = x.end; to > 0; from = 0, to -= cells.x) {
          visit(row + from, row + min(to, cells.x));
        }
      }
    }
  }

 private:
  /// On a periodic axis `end` may pass the last cell, and go on from the first.
  struct Span {
    int first, end;
  };

  CRUOR_INLINE float coordinate(float x, int axis) const {
    return (x - corner[axis]) * inverse_cell[axis];
  }

  CRUOR_INLINE int cell(float x, int axis) const {
    return static_cast<int>(
        min(max(0.0F, coordinate(x, axis)), static_cast<float>(cells[axis] - 1)));
  }

  CRUOR_INLINE Span span(const Bounds<float>& box, int axis) const {
    if (period.length[axis] == 0)
      return {cell(box.low[axis], axis), cell(box.high[axis], axis) + 1};
    const int first = static_cast<int>(::floorf(coordinate(box.low[axis], axis)));
    const int count = static_cast<int>(::floorf(coordinate(box.high[axis], axis))) + 1 - first;
    const int start = (first % cells[axis] + cells[axis]) % cells[axis];
    return {start, start + min(count, cells[axis])};
  }
};

/// The grid for a domain, given relative to a point near the liquid.
Grid make_grid(const Bounds<double>& domain, Vec3<bool> periodic, double support);

/// For each wanted key, the first of `count` sorted keys that is not below it. Searches side by
/// side wait for memory together.
template <int size>
CRUOR_INLINE void first_not_below(const CellKey* keys, int count, const CellKey (&wanted)[size],
                                  int (&first)[size]) {
  for (int& index : first) index = 0;
  for (; count > 1; count -= count / 2) {
    CRUOR_UNROLL
    for (int k = 0; k < size; ++k)
      first[k] += keys[first[k] + count / 2 - 1] < wanted[k] ? count / 2 : 0;
  }
  for (int k = 0; k < size; ++k) first[k] += count == 1 && keys[first[k]] < wanted[k] ? 1 : 0;
}

CRUOR_INLINE int first_not_below(const CellKey* keys, int count, CellKey key) {
  int first[1];
  first_not_below<1>(keys, count, {key}, first);
  return first[0];
}

}  // namespace cruor
