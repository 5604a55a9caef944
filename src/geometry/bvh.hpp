#pragma once

#include "geometry/triangle.hpp"

namespace cruor {

/// Children come after their parent, so one backward sweep refits the tree to moved vertices.
struct BvhNode {
  Bounds<float> box;
  int first = 0;  ///< a leaf's first triangle, or the first of two children
  int count = 0;  ///< a leaf's triangles; zero for an inner node
};

/// A bounding-volume hierarchy over triangles, in memory that someone else owns.
struct Bvh {
  static constexpr int deepest = 40;

  const BvhNode* nodes = nullptr;
  const Triangle* triangles = nullptr;

  /// Visits the triangles of each leaf whose `cost(box)` is below `limit`, cheapest first. The
  /// visitor may lower the limit.
  template <class Cost, class Visit>
  CRUOR_INLINE void search(const float& limit, Cost cost, Visit visit) const {
    struct Pending {
      int node;
      float cost;
    };
    Pending stack[deepest];
    int size = 0;
    Pending next{0, cost(nodes[0].box)};
    while (true) {
      if (next.cost < limit) {
        const BvhNode& node = nodes[next.node];
        if (node.count == 0) {
          const float left = cost(nodes[node.first].box), right = cost(nodes[node.first + 1].box);
          const int nearer = right < left ? 1 : 0;
          next = {node.first + nearer, min(left, right)};
          stack[size] = {node.first + 1 - nearer, max(left, right)};
          size += max(left, right) < limit ? 1 : 0;
          continue;
        }
        for (int k = node.first; k < node.first + node.count; ++k) visit(triangles[k]);
      }
      if (size == 0) return;
      next = stack[--size];
    }
  }
};

}  // namespace cruor
