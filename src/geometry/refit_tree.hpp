#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/bvh.hpp"

namespace cruor {

class Archive;

/// A tree over things that move. It is a little looser than one from `build_bvh`, but is built ten
/// times as fast, and allocates only to grow. Its leaves index the things as they are given.
class RefitTree {
 public:
  static constexpr std::size_t most_items = 1U << 22U;

  /// A box whose corners each fill one vector register.
  struct Box {
    using Corner = float __attribute__((vector_size(16)));

    Corner low{huge, huge, huge, huge}, high{-huge, -huge, -huge, -huge};

    static Box around(Vec3f a, Vec3f b) {
      const Corner p{a.x, a.y, a.z, 0}, q{b.x, b.y, b.z, 0};
      return Box{p, p} | Box{q, q};
    }
    Box operator|(const Box& other) const {
      return {low < other.low ? low : other.low, high > other.high ? high : other.high};
    }
  };

  /// Fits the tree to `count` things, each in `box_of(index)`. It groups them anew if `regroup` is
  /// set or their number has changed.
  template <class BoxOf>
  void fit(std::size_t count, bool regroup, BoxOf box_of) {
    regroup |= count != count_ || nodes_.empty();
    count_ = count;
    // Each thing's box is at the complement of its index from the first node's.
    boxes_.resize(count + nodes_.size());
    for (std::size_t k = 0; k < count; ++k) boxes_[count - 1 - k] = box_of(k);
    if (regroup) group();
    refit();
  }

  /// How `count` things are grouped. Fit it after it has been read.
  void exchange(const Archive& archive, std::size_t count);

  const std::vector<BvhNode>& nodes() const { return nodes_; }
  const Bounds<float>& bounds() const { return bounds_; }

 private:
  void group();
  void sort_along_curve();
  int add_node(std::size_t first, std::size_t end, int depth);
  std::size_t split(std::size_t first, std::size_t end, int depth) const;
  void refit();

  std::size_t count_ = 0;
  std::vector<Box> boxes_;
  std::vector<std::uint64_t> keys_, spare_keys_;  ///< a place on the curve, over an index
  std::vector<BvhNode> nodes_;
  Bounds<float> bounds_;
};

}  // namespace cruor
