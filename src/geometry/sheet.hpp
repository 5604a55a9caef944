#pragma once

#include <vector>

#include "geometry/bvh.hpp"
#include "geometry/shape.hpp"

namespace cruor {

/// A mesh made ready for queries, in floats relative to an origin.
class Sheet {
 public:
  Sheet(const TriangleMesh& mesh, Vec3d origin);

  Bvh bvh() const { return {nodes_.data(), triangles_.data()}; }
  const std::vector<BvhNode>& nodes() const { return nodes_; }
  const std::vector<Triangle>& triangles() const { return triangles_; }

  /// Whether any connected piece encloses a volume.
  bool encloses() const { return encloses_; }

  /// Whether the closed pieces enclose the point. Pieces that overlap add up, and a piece that is
  /// wound inside out within another is a cavity.
  bool contains(Vec3f point) const;

  const Triangle& nearest_triangle(Vec3f point) const;

 private:
  std::vector<BvhNode> nodes_;
  std::vector<Triangle> triangles_;
  std::vector<int> piece_of_;  ///< for each triangle
  std::vector<int> sense_;     ///< for each piece: 1, -1 if wound inside out, 0 if open
  bool encloses_ = false;
};

}  // namespace cruor
