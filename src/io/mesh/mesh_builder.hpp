#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/shape.hpp"

namespace cruor {

/// Checks the points and faces that a reader finds, and turns them into triangles. Corners are
/// numbers as the file gave them, and count from the first point of the latest `add_points`.
class MeshBuilder {
 public:
  void add_points(std::span<const double> coordinates);  ///< x, y, z, x, ...
  void add_polygon(std::span<const double> corners);     ///< it may be concave
  void add_strip(std::span<const double> corners);

  TriangleMesh finish() &&;               ///< refuses a file with no faces
  std::vector<Vec3d> finish_points() &&;  ///< refuses a file with faces

 private:
  struct Corner {
    std::uint32_t vertex = 0;
    bool is_clipped = false;
    std::size_t suspect = 0;  ///< no corner before this one lies in its triangle
  };

  std::uint32_t vertex(double corner) const;
  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
  void clip_ears();

  TriangleMesh mesh_;
  std::size_t first_point_ = 0;
  std::vector<Corner> corners_;  ///< of the latest polygon
  std::vector<Corner*> ring_;    ///< the part of it that is not yet triangles
};

}  // namespace cruor
