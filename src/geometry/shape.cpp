#include "geometry/shape.hpp"

#include <algorithm>

namespace cruor {
namespace {

struct BoundsOf {
  Bounds<double> operator()(const Box& box) const { return {box.min, box.max}; }
  Bounds<double> operator()(const Sphere& sphere) const {
    return Bounds<double>{sphere.center, sphere.center}.grown(sphere.radius);
  }
  Bounds<double> operator()(const Cylinder& cylinder) const {
    const Vec3d axis = unit(cylinder.to - cylinder.from);
    Vec3d rim{};
    for (int k = 0; k < 3; ++k) rim[k] = cylinder.radius * sqrt(max(0.0, 1 - square(axis[k])));
    return {min(cylinder.from, cylinder.to) - rim, max(cylinder.from, cylinder.to) + rim};
  }
  Bounds<double> operator()(const Capsule& capsule) const {
    return Bounds<double>{min(capsule.from, capsule.to), max(capsule.from, capsule.to)}.grown(
        capsule.radius);
  }
  Bounds<double> operator()(const Plane& plane) const { return {plane.point, plane.point}; }
  Bounds<double> operator()(const Mesh& mesh) const {
    Bounds<double> bounds;
    for (const auto& triangle : mesh.surface->triangles) {
      for (const std::uint32_t corner : triangle) bounds.include(mesh.surface->vertices[corner]);
    }
    return bounds;
  }
};

}  // namespace

Bounds<double> bounds_of(const Shape& shape) { return std::visit(BoundsOf{}, shape); }

bool is_same_mesh(const Mesh& a, const Mesh& b) {
  if (a.surface == b.surface || !a.surface || !b.surface) return a.surface == b.surface;
  const auto coincide = [](Vec3d p, Vec3d q) { return p.x == q.x && p.y == q.y && p.z == q.z; };
  return a.surface->triangles == b.surface->triangles &&
         std::ranges::equal(a.surface->vertices, b.surface->vertices, coincide);
}

}  // namespace cruor
