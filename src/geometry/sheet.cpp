#include "geometry/sheet.hpp"

#include <algorithm>

#include "geometry/build_bvh.hpp"
#include "geometry/pieces.hpp"

namespace cruor {
namespace {

/// Which side of the edge the x axis passes, never zero, and opposite for the edge run backwards.
bool passes_left(Vec3d from, Vec3d to) {
  const double side = from.y * to.z - from.z * to.y;
  if (side != 0) return side > 0;
  return from.z != to.z ? from.z > to.z : from.y < to.y;
}

/// Whether the ray from `point` along +x crosses the triangle. A shared edge counts exactly once.
bool crosses_ray(const Triangle& triangle, Vec3f point) {
  const auto relative = [&](Vec3f corner) { return cast<double>(corner) - cast<double>(point); };
  const Vec3d a = relative(triangle.a), b = relative(triangle.b), c = relative(triangle.c);
  const bool left = passes_left(a, b);
  if (passes_left(b, c) != left || passes_left(c, a) != left) return false;
  const double volume = dot(a, cross(b, c));
  return left ? volume > 0 : volume < 0;
}

}  // namespace

Sheet::Sheet(const TriangleMesh& mesh, Vec3d origin) {
  std::vector<Triangle> unordered;
  std::vector<Bounds<float>> boxes;
  for (const auto& corners : mesh.triangles) {
    const auto corner = [&](int k) { return cast<float>(mesh.vertices[corners[k]] - origin); };
    const Vec3f a = corner(0), b = corner(1), c = corner(2);
    const Vec3d normal =
        cross(cast<double>(b) - cast<double>(a), cast<double>(c) - cast<double>(a));
    unordered.push_back({a, b, c, cast<float>(unit_or(normal, {}))});
    boxes.push_back({min(a, min(b, c)), max(a, max(b, c))});
  }
  std::vector<int> order;
  nodes_ = build_bvh(boxes, order);

  Pieces pieces = find_pieces(mesh);
  for (const int k : order) {
    triangles_.push_back(unordered[k]);
    piece_of_.push_back(pieces.of_triangle[k]);
  }
  sense_ = std::move(pieces.sense);
  encloses_ = std::ranges::any_of(sense_, [](int sense) { return sense != 0; });
}

bool Sheet::contains(Vec3f point) const {
  if (!encloses_) return false;
  std::vector<int> odd;  // the pieces that the ray has crossed an odd number of times
  bvh().search(
      1,
      [&](Bounds<float> box) {
        box.low.x = -huge;
        return box.contains(point) ? 0.0F : 1.0F;
      },
      [&](const Triangle& triangle) {
        const int piece = piece_of_[&triangle - triangles_.data()];
        if (crosses_ray(triangle, point) && std::erase(odd, piece) == 0) odd.push_back(piece);
      });
  int winding = 0;
  for (const int piece : odd) winding += sense_[piece];
  return winding != 0;
}

const Triangle& Sheet::nearest_triangle(Vec3f point) const {
  const Triangle* nearest = triangles_.data();
  float least = huge;
  bvh().search(
      least, [&](const Bounds<float>& box) { return box.distance_squared(point); },
      [&](const Triangle& triangle) {
        const float distance_squared = length_squared(triangle.offset_to(point));
        if (distance_squared >= least) return;
        least = distance_squared;
        nearest = &triangle;
      });
  return *nearest;
}

}  // namespace cruor
