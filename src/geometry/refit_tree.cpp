#include "geometry/refit_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "state/archive.hpp"

namespace cruor {
namespace {

constexpr unsigned digit_bits = 10, digits = 1U << digit_bits, index_bits = 32;

/// Puts two zeros after each of ten bits.
std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 16U) & 0x030000FFU;
  bits = (bits | bits << 8U) & 0x0300F00FU;
  bits = (bits | bits << 4U) & 0x030C30C3U;
  return (bits | bits << 2U) & 0x09249249U;
}

Bounds<float> bounds_of(const RefitTree::Box& box) {
  return {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
}

}  // namespace

/// Things are sorted along Morton's curve, and split where it leaves a cell (Lauterbach 2009).
void RefitTree::group() {
  sort_along_curve();
  nodes_.clear();
  add_node(0, count_, 0);
  boxes_.resize(count_ + nodes_.size());
}

void RefitTree::sort_along_curve() {
  Box whole;
  for (std::size_t k = 0; k < count_; ++k) whole = whole | boxes_[k];
  const float scale = (digits - 1) / max(largest(bounds_of(whole).size()), 1e-30F);
  keys_.resize(count_);
  spare_keys_.resize(count_);
  std::array<std::array<std::uint32_t, digits>, 3> starts{};
  for (std::size_t k = 0; k < count_; ++k) {
    const Box& box = boxes_[count_ - 1 - k];
    const Box::Corner cell = scale * (0.5F * (box.low + box.high) - whole.low);
    std::uint32_t place = 0;
    for (unsigned axis = 0; axis < 3; ++axis)
      place |= spread(static_cast<std::uint32_t>(cell[axis])) << axis;
    keys_[k] = std::uint64_t{place} << index_bits | k;
    for (unsigned digit = 0; digit < 3; ++digit)
      ++starts[digit][(place >> digit * digit_bits) % digits];
  }
  for (unsigned digit = 0; digit < 3; ++digit) {
    std::exclusive_scan(starts[digit].begin(), starts[digit].end(), starts[digit].begin(), 0U);
    for (const std::uint64_t key : keys_)
      spare_keys_[starts[digit][(key >> (index_bits + digit * digit_bits)) % digits]++] = key;
    keys_.swap(spare_keys_);
  }
}

std::size_t RefitTree::split(std::size_t first, std::size_t end, int depth) const {
  // Even splits bound the depth for up to 4^11 things.
  const std::uint64_t bit = std::bit_floor(keys_[first] ^ keys_[end - 1]);
  if (depth >= Bvh::deepest - 11 || bit >> index_bits == 0) return (first + end) / 2;
  for (std::size_t count = end - first; count > 1; count -= count / 2)
    first += (keys_[first + count / 2] & bit) == 0 ? count / 2 : 0;
  return first + 1;
}

int RefitTree::add_node(std::size_t first, std::size_t end, int depth) {
  constexpr std::size_t width = BvhNode::width;
  std::array<std::size_t, width> firsts{first}, ends{end};
  for (std::size_t k = 0; k < width && end - first <= width; ++k) {
    firsts[k] = min(first + k, end);
    ends[k] = min(first + k + 1, end);
  }
  for (std::size_t k = 1; k < width && end - first > width; ++k) {
    std::size_t biggest = 0;
    for (std::size_t m = 1; m < k; ++m)
      biggest = ends[m] - firsts[m] > ends[biggest] - firsts[biggest] ? m : biggest;
    ends[k] = ends[biggest];
    firsts[k] = ends[biggest] = split(firsts[biggest], ends[k], depth);
  }
  const auto index = static_cast<int>(nodes_.size());
  nodes_.emplace_back();
  for (std::size_t k = 0; k < width; ++k) {
    if (firsts[k] == ends[k]) continue;
    const int child = ends[k] - firsts[k] > 1 ? add_node(firsts[k], ends[k], depth + 1)
                                              : ~static_cast<int>(keys_[firsts[k]] % most_items);
    nodes_[index].child[k] = child;
  }
  return index;
}

void RefitTree::refit() {
  Box* const boxes = boxes_.data() + count_;
  boxes[0] = {};  // an unused child names the root, which is the last to be fitted
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    BvhNode& node = nodes_[index];
    const Box a = boxes[node.child[0]], b = boxes[node.child[1]], c = boxes[node.child[2]],
              d = boxes[node.child[3]];
    CRUOR_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Box::Corner low{a.low[axis], b.low[axis], c.low[axis], d.low[axis]};
      const Box::Corner high{a.high[axis], b.high[axis], c.high[axis], d.high[axis]};
      std::memcpy(node.low[axis], &low, sizeof low);
      std::memcpy(node.high[axis], &high, sizeof high);
    }
    boxes[index] = (a | b) | (c | d);
  }
  bounds_ = bounds_of(boxes[0]);
}

void RefitTree::exchange(const Archive& archive, std::size_t count) {
  archive.table("tree", nodes_)("children", &BvhNode::child);
  if (!archive.is_reading()) return;
  count_ = count;
  std::vector<int> depths(nodes_.size());
  for (int index = 0; index < std::ssize(nodes_); ++index) {
    for (const int child : nodes_[index].child) {
      archive.require(child <= 0 ? child == 0 || std::cmp_less(~child, count)
                                 : child > index && child < std::ssize(nodes_) &&
                                       std::exchange(depths[child], depths[index] + 1) == 0 &&
                                       depths[child] < Bvh::deepest,
                      "tree");
    }
  }
}

}  // namespace cruor
