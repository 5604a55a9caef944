#include "geometry/build_bvh.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace cruor {
namespace {

float half_area(const Bounds<float>& box) {
  const Vec3f size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Builder {
  const std::vector<Bounds<float>>& boxes;
  const int* first_in_order;
  std::vector<BvhNode> nodes;

  /// Partitions triangles along their longest axis, and returns how many come first.
  std::size_t split(std::span<int> items, int depth) const {
    Bounds<float> centers;
    for (const int k : items) centers.include(boxes[k].center());
    const Vec3f size = centers.size();
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    const auto center = [&](int k) { return boxes[k].center()[axis]; };

    // Even splits keep nodes full near the leaves, and bound the depth for up to 4^14 triangles.
    if (items.size() <= 16 || depth >= Bvh::deepest - 14 || size[axis] <= 0) {
      std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, center);
      return items.size() / 2;
    }

    // Otherwise, where the surface-area heuristic is least.
    constexpr int bins = 12;
    const auto bin_of = [&](int k) {
      return min(static_cast<int>(bins * ((center(k) - centers.low[axis]) / size[axis])), bins - 1);
    };
    std::array<Bounds<float>, bins> held;
    std::array<float, bins> count{}, cost{};
    for (const int k : items) {
      held[bin_of(k)].include(boxes[k]);
      count[bin_of(k)] += 1;
    }
    Bounds<float> below, above;
    float count_below = 0, count_above = 0;
    for (int bin = 1; bin < bins; ++bin) {
      below.include(held[bin - 1]);
      above.include(held[bins - bin]);
      cost[bin] += (count_below += count[bin - 1]) * half_area(below);
      cost[bins - bin] += (count_above += count[bins - bin]) * half_area(above);
    }
    const auto best = std::min_element(cost.begin() + 1, cost.end()) - cost.begin();
    return std::partition(items.begin(), items.end(), [&](int k) { return bin_of(k) < best; }) -
           items.begin();
  }

  int build(std::span<int> items, int depth) {
    std::array<std::span<int>, BvhNode::width> parts{items};
    for (int k = 1; k < BvhNode::width; ++k) {
      std::span<int>& biggest = *std::ranges::max_element(parts, {}, &std::span<int>::size);
      if (biggest.size() == 1) break;
      const std::size_t count = split(biggest, depth);
      parts[k] = biggest.subspan(count);
      biggest = biggest.first(count);
    }
    const int index = static_cast<int>(nodes.size());
    nodes.emplace_back();
    for (int k = 0; k < BvhNode::width; ++k) {
      Bounds<float> box;
      for (const int item : parts[k]) box.include(boxes[item]);
      int child = 0;
      if (parts[k].size() == 1) child = ~static_cast<int>(parts[k].data() - first_in_order);
      if (parts[k].size() > 1) child = build(parts[k], depth + 1);
      nodes[index].child[k] = child;
      for (int axis = 0; axis < 3; ++axis) {
        nodes[index].low[axis][k] = box.low[axis];
        nodes[index].high[axis][k] = box.high[axis];
      }
    }
    return index;
  }
};

}  // namespace

std::vector<BvhNode> build_bvh(const std::vector<Bounds<float>>& boxes, std::vector<int>& order) {
  order.resize(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  Builder builder{boxes, order.data(), {}};
  builder.build(order, 0);
  return std::move(builder.nodes);
}

}  // namespace cruor
