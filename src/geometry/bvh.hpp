#pragma once

#include "geometry/triangle.hpp"

namespace cruor {

/// Four children side by side, so that one vector instruction tests them all. Children come after
/// their parent, so one backward sweep refits the tree to moved vertices.
struct alignas(16) BvhNode {
  static constexpr int width = 4;

  float low[3][width], high[3][width];  ///< an unused child has an empty box
  int child[width];                     ///< a node, or the complement of a triangle's index

  CRUOR_INLINE Bounds<float> box(int k) const {
    return {{low[0][k], low[1][k], low[2][k]}, {high[0][k], high[1][k], high[2][k]}};
  }
};

/// A bounding-volume hierarchy over triangles, in memory that someone else owns.
struct Bvh {
  static constexpr int deepest = 22;

  const BvhNode* nodes = nullptr;
  const Triangle* triangles = nullptr;

  /// Visits each triangle whose `cost(box)` is below `limit`, cheap ones first. The visitor may
  /// lower the limit. Returns the least cost of all that was passed over.
  template <class Cost, class Visit>
  CRUOR_INLINE float search(const float& limit, Cost cost, Visit visit) const {
    struct Pending {
      int child;
      float cost;
    };
    Pending stack[(BvhNode::width - 1) * deepest + 2];
    stack[0] = {0, 0};
    float passed_over = huge;
    for (int size = 1; size > 0;) {
      const Pending next = stack[--size];
      if (next.cost >= limit) {
        passed_over = min(passed_over, next.cost);
      } else if (next.child < 0) {
        visit(triangles[~next.child]);
      } else {
        const BvhNode& node = nodes[next.child];
        float costs[BvhNode::width];
        CRUOR_VECTORISE
        for (int k = 0; k < BvhNode::width; ++k) costs[k] = cost(node.box(k));
        int cheapest = 0;
        for (int k = 1; k < BvhNode::width; ++k)
          cheapest = costs[k] < costs[cheapest] ? k : cheapest;
        for (int turn = 1; turn <= BvhNode::width; ++turn) {
          const int k = (cheapest + turn) & (BvhNode::width - 1);
          const bool wanted = costs[k] < limit;
          stack[size] = {node.child[k], costs[k]};
          size += wanted ? 1 : 0;
          passed_over = min(passed_over, wanted ? huge : costs[k]);
        }
      }
    }
    return passed_over;
  }
};

/// The triangles within a radius of a point. One descent of the tree lists them for all the
/// questions that follow. Where they are too many to list, each question goes to the tree.
class Patch {
 public:
  CRUOR_INLINE Patch(const Bvh& mesh, Vec3f point, float radius) : mesh_(mesh) {
    float limit = square(radius), beyond = huge;
    const float passed_over = mesh.search(
        limit, [&](const Bounds<float>& box) { return box.distance_squared(point); },
        [&](const Triangle& triangle) {
          const float height_squared = square(triangle.height(point));
          if (height_squared >= limit) {
            beyond = min(beyond, height_squared);
          } else if (++count_ <= most) {
            listed_[count_ - 1] = &triangle;
          } else {
            limit = 0;
          }
        });
    clearance_ = count_ > 0 ? radius : sqrt(min(beyond, passed_over));
  }

  /// No triangle outside the patch is nearer than this.
  CRUOR_INLINE float clearance() const { return clearance_; }

  /// As for the tree, but it may visit triangles that the cost would have ruled out.
  template <class Cost, class Visit>
  CRUOR_INLINE void search(const float& limit, Cost cost, Visit visit) const {
    if (count_ > most) {
      mesh_.search(limit, cost, visit);
    } else {
      for (int k = 0; k < count_; ++k) visit(*listed_[k]);
    }
  }

 private:
  static constexpr int most = 80;

  Bvh mesh_;
  const Triangle* listed_[most];
  int count_ = 0;
  float clearance_;
};

}  // namespace cruor
