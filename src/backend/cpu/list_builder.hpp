#pragma once

#include "backend/cpu/packer.hpp"
#include "physics/sorting.hpp"

namespace cruor::CRUOR_TARGET {

/// Builds the neighbour lists of one thread's particles, a vector's worth at a time. Particles that
/// lie close together in a row share one set of candidates, which is packed once and then tested
/// against each of them in full vectors.
class ListBuilder {
 public:
  CRUOR_INLINE ListBuilder(const State& state, ListNeighbours pass)
      : state_(state),
        pass_(pass),
        lists_(state.lists_of(pass.reach)),
        grid_(state.settings.grid),
        count_(state.control->count) {}

  /// Returns the length of the longest list, even if that did not fit.
  CRUOR_INLINE int build(int first) {
    const int end = min(first + width, count_);
    const CellKey* keys = state_.sorted.key;
    bool fits = true;
    for (int from = first, to = 0; from < end && fits; from = to) {
      const CellKey limit = keys[from] + widest_group;
      to = from + static_cast<int>(count_below(keys + from, limit, end - from));
      Bounds<float> box;
      for (int i = from; i < to; ++i) {
        if (lists_.has(i)) box.include(state_.sorted.position[i].vector);
      }
      fits = box.empty() || pack_candidates(box);
      for (int i = from; i < to && fits; ++i) {
        found_[i - first] = lists_.has(i) ? select_neighbours(i, rows_[i - first]) : 0;
      }
    }
    if (!fits) return build_one_by_one(first, end);
    for (int i = end; i < first + width; ++i) found_[i - first] = 0;
    return interleave(first);
  }

 private:
  static constexpr int widest_group = 4 * Grid::slices;
  static constexpr int most_candidates = 1536;
  static constexpr int most_runs = 50;
  static constexpr int window = 32;

  /// How many of the first `count` sorted keys are below `key`. It may read a vector past them.
  static CRUOR_INLINE int count_below(const CellKey* keys, CellKey key, int count) {
    const hn::ScalableTag<CellKey> tag;
    constexpr int lanes = width / 2;
    std::size_t below = 0;
    for (int k = 0; k < count; k += lanes) {
      const auto lower = hn::Lt(hn::LoadU(tag, keys + k), hn::Set(tag, key));
      below += hn::CountTrue(tag, hn::And(lower, hn::FirstN(tag, min(count - k, lanes))));
    }
    return static_cast<int>(below);
  }

  /// Each run starts a little past where it did for the last group, so a short look usually finds
  /// it.
  CRUOR_INLINE int find(CellKey key, int& hint) const {
    const CellKey* keys = state_.sorted.key;
    const bool near =
        hint > 0 && hint + window < count_ && keys[hint - 1] < key && keys[hint + window] >= key;
    hint = near ? hint + count_below(keys + hint, key, window) : first_not_below(keys, count_, key);
    return hint;
  }

  /// Packs the particles that are within reach of the box around a group. False if they are too
  /// many.
  CRUOR_INLINE bool pack_candidates(const Bounds<float>& box) {
    const Record* positions = state_.sorted.position;
    const Vec3<Lanes> center = cast<Lanes>(box.center()), half = cast<Lanes>(0.5F * box.size());
    const Lanes reach = square(1.01F * lists_.radius);

    int starts[most_runs], ends[most_runs], runs = 0, total = 0;
    grid_.for_each_run(box.grown(lists_.radius), [&](CellKey low, CellKey high) {
      if (runs == most_runs) {
        total = most_candidates + 1;
        return;
      }
      starts[runs] = find(low, start_hints_[runs]);
      ends[runs] = find(high, end_hints_[runs]);
      total += ends[runs] - starts[runs];
      ++runs;
    });
    if (total > most_candidates) return false;

    int packed = 0;
    for (int run = 0; run < runs; ++run) {
      for (int j = starts[run]; j < ends[run]; j += width) {
        const Vec3<Lanes> at = Site{j}.load(positions).vector;
        const Vec3<Lanes> gap =
            max(abs(grid_.period.shortest(at - center)) - half, splat(Lanes(0)));
        const auto keep =
            hn::And((length_squared(gap) < reach).bits, first_lanes(ends[run] - j).bits);
        const Packer packer(keep);
        packer.store(at.x.raw, Floats(), x_ + packed);
        packer.store(at.y.raw, Floats(), y_ + packed);
        packer.store(at.z.raw, Floats(), z_ + packed);
        packer.store(hn::Add(hn::Iota(Ints(), 0), hn::Set(Ints(), j)), Ints(), index_ + packed);
        packed += packer.count();
      }
    }
    // Not a number is near nothing, even in a periodic domain.
    hn::StoreU(hn::Set(Floats(), __builtin_nanf("")), Floats(), x_ + packed);
    candidates_ = packed;
    return true;
  }

  CRUOR_INLINE int select_neighbours(int i, int* row) const {
    const Vec3<Lanes> own = cast<Lanes>(state_.sorted.position[i].vector);
    const Lanes reach = square(lists_.radius);
    const Period period = grid_.period;
    const auto self = hn::Set(Ints(), i);
    int found = 0;
    for (int k = 0, end = candidates_; k < end; k += width) {
      const Site site{k};
      const Vec3<Lanes> offset = own - Vec3<Lanes>{site.load(x_), site.load(y_), site.load(z_)};
      const auto indices = hn::Load(Ints(), index_ + k);
      const Mask near = length_squared(period.shortest(offset)) < reach;
      const Packer packer(hn::And(near.bits, hn::RebindMask(Floats(), hn::Ne(indices, self))));
      packer.store(indices, Ints(), row + found);
      found += packer.count();
    }
    return found;
  }

  CRUOR_INLINE int interleave(int first) const {
    const auto found = hn::Load(Ints(), found_);
    const auto self = hn::Add(hn::Iota(Ints(), 0), hn::Set(Ints(), first));
    hn::Store(found, Ints(), lists_.count + first);
    const int longest = hn::GetLane(hn::MaxOfLanes(Ints(), found));
    int* const slots = lists_.of(first);
    for (int k = 0; k < min(longest, lists_.slots); k += 4) {
      const Packed<Lanes> four = load_transposed(
          [&](int lane) { return reinterpret_cast<const float*>(rows_[lane] + k); });
      const auto store = [&](int slot, Lanes indices) {
        const auto real = hn::Lt(hn::Set(Ints(), slot), found);
        hn::Store(hn::IfThenElse(real, hn::BitCast(Ints(), indices.raw), self), Ints(),
                  slots + slot * width);
      };
      store(k, four.vector.x);
      store(k + 1, four.vector.y);
      store(k + 2, four.vector.z);
      store(k + 3, four.scalar);
    }
    return longest;
  }

  CRUOR_INLINE int build_one_by_one(int first, int end) const {
    int longest = 0;
    for (int i = first; i < first + width; ++i) {
      const int found = i < end ? static_cast<int>(pass_(state_, i).peak) : 0;
      lists_.count[i] = found;
      for (int k = found; k < lists_.slots; ++k) lists_.of(i)[k * width] = i;
      longest = max(longest, found);
    }
    return longest;
  }

  const State& state_;
  const ListNeighbours pass_;
  const NeighbourLists lists_;
  const Grid grid_;
  const int count_;
  int start_hints_[most_runs] = {}, end_hints_[most_runs] = {};
  int candidates_ = 0;
  alignas(64) float x_[most_candidates + width], y_[most_candidates + width],
      z_[most_candidates + width];
  alignas(64) int index_[most_candidates + width];
  alignas(64) int found_[width];
  alignas(64) int rows_[width][most_candidates + 16];
};

}  // namespace cruor::CRUOR_TARGET
