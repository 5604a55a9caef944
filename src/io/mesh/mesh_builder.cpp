#include "io/mesh/mesh_builder.hpp"

#include <cmath>

#include "io/mesh/file_limits.hpp"

namespace cruor {

void MeshBuilder::add_points(std::span<const double> coordinates) {
  first_point_ = mesh_.vertices.size();
  require_at_most(first_point_ + coordinates.size() / 3, max_points, "points");
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (!(std::abs(coordinates[i]) < huge)) {
      reject("a point has the coordinate {}, which is not finite or is too large", coordinates[i]);
    }
    if (i % 3 == 2) {
      mesh_.vertices.push_back({coordinates[i - 2], coordinates[i - 1], coordinates[i]});
    }
  }
}

void MeshBuilder::add_polygon(std::span<const double> corners) {
  if (corners.size() < 3) return;
  if (corners.size() > max_polygon_corners) {
    reject("a polygon has {} corners, and the limit is {}", corners.size(), max_polygon_corners);
  }
  corners_.clear();
  for (const double corner : corners) corners_.push_back({vertex(corner)});
  ring_.clear();
  for (Corner& corner : corners_) ring_.push_back(&corner);
  if (ring_.size() > 3) clip_ears();
  for (std::size_t i = 2; i < ring_.size(); ++i) {
    add_triangle(ring_[0]->vertex, ring_[i - 1]->vertex, ring_[i]->vertex);
  }
}

void MeshBuilder::add_strip(std::span<const double> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const std::uint32_t a = vertex(corners[i - 2 + i % 2]);
    const std::uint32_t b = vertex(corners[i - 1 - i % 2]);
    const std::uint32_t c = vertex(corners[i]);
    // A strip repeats a point to turn a corner.
    if (a != b && b != c && c != a) add_triangle(a, b, c);
  }
}

TriangleMesh MeshBuilder::finish() && {
  if (mesh_.triangles.empty()) reject("the mesh has no triangles or polygons");
  return std::move(mesh_);
}

std::vector<Vec3d> MeshBuilder::finish_points() && {
  if (!mesh_.triangles.empty()) reject("the file has faces, so it is a mesh, not particles");
  return std::move(mesh_.vertices);
}

std::uint32_t MeshBuilder::vertex(double corner) const {
  const std::size_t points = mesh_.vertices.size() - first_point_;
  if (!(corner >= 0 && corner < static_cast<double>(points)) || corner != std::floor(corner)) {
    reject("a face uses point {}, which is out of range: there are {} points", corner, points);
  }
  return static_cast<std::uint32_t>(first_point_ + static_cast<std::size_t>(corner));
}

void MeshBuilder::add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  require_at_most(mesh_.triangles.size() + 1, max_triangles, "triangles");
  mesh_.triangles.push_back({a, b, c});
}

// Every simple polygon has an ear (Meisters 1975): a convex corner whose triangle holds no other
// corner. One that crosses itself may run out of ears, and the rest of it stays in the ring.
// Each corner resumes its search where it left off, or the time would be cubic for a spiral.
void MeshBuilder::clip_ears() {
  const auto corner = [&](std::size_t i) -> Corner& { return *ring_[i % ring_.size()]; };
  const auto at = [&](std::size_t i) { return mesh_.vertices[corner(i).vertex]; };
  Vec3d normal{};
  for (std::size_t i = 2; i < ring_.size(); ++i) normal += cross(at(i - 1) - at(0), at(i) - at(0));
  const auto turn = [&](Vec3d a, Vec3d b, Vec3d c) { return dot(cross(b - a, c - a), normal); };

  const auto is_ear = [&](Vec3d a, Vec3d b, Vec3d c, std::size_t& suspect) {
    const auto blocks = [&](const Corner& other) {
      if (other.is_clipped) return false;
      const Vec3d p = mesh_.vertices[other.vertex];
      // A polygon with a hole visits the ends of its bridge twice.
      return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
             length_squared(p - a) > 0 && length_squared(p - b) > 0 && length_squared(p - c) > 0;
    };
    if (turn(a, b, c) <= 0) return false;
    while (suspect < corners_.size() && !blocks(corners_[suspect])) ++suspect;
    return suspect == corners_.size();
  };

  std::size_t misses = 0;
  for (std::size_t i = 0; ring_.size() > 3 && misses < ring_.size(); i = (i + 1) % ring_.size()) {
    ++misses;
    Corner &before = corner(i), &tip = corner(i + 1), &after = corner(i + 2);
    if (!is_ear(at(i), at(i + 1), at(i + 2), tip.suspect)) continue;
    add_triangle(before.vertex, tip.vertex, after.vertex);
    tip.is_clipped = true;
    before.suspect = after.suspect = 0;
    ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>((i + 1) % ring_.size()));
    misses = 0;
  }
}

}  // namespace cruor
