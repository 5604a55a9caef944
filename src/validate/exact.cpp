#include "validate/exact.hpp"

#include <cmath>

namespace cruor::validate {
namespace {

/// The (radius, depth under the apex, volume above) of a drop's surface, at even steps of its
/// slope.
std::vector<Vec3d> trace(double apex_radius, double capillary_length, double contact_angle) {
  constexpr int steps = 2000;
  const auto rate = [&](Vec3d at, double slope) {
    const double around = at.x > 0 ? std::sin(slope) / at.x : 1 / apex_radius;
    const double along = 2 / apex_radius + at.y / square(capillary_length) - around;
    return Vec3d{std::cos(slope), std::sin(slope), pi * square(at.x) * std::sin(slope)} / along;
  };
  const double turn = contact_angle / steps;
  std::vector<Vec3d> path{Vec3d{}};
  for (int k = 0; k < steps; ++k) {
    const Vec3d middle = path.back() + turn / 2 * rate(path.back(), k * turn);
    path.push_back(path.back() + turn * rate(middle, (k + 0.5) * turn));
  }
  return path;
}

/// Adds a triangle of the unit sphere, split in four `splits` times.
void add_patch(TriangleMesh& mesh, Vec3d a, Vec3d b, Vec3d c, int splits) {
  if (splits == 0) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
    return;
  }
  const Vec3d ab = unit(a + b), bc = unit(b + c), ca = unit(c + a);
  add_patch(mesh, a, ab, ca, splits - 1);
  add_patch(mesh, b, bc, ab, splits - 1);
  add_patch(mesh, c, ca, bc, splits - 1);
  add_patch(mesh, ab, bc, ca, splits - 1);
}

}  // namespace

std::vector<Point> sessile_outline(double volume, double capillary_length, double contact_angle) {
  double low = 0.1 * std::cbrt(volume), high = 1000 * low;
  std::vector<Vec3d> path;
  for (int halving = 0; halving < 30; ++halving) {
    const double apex_radius = sqrt(low * high);
    path = trace(apex_radius, capillary_length, contact_angle);
    (path.back().z < volume ? low : high) = apex_radius;
  }
  std::vector<Point> outline;
  for (std::size_t k = 0; k < path.size(); k += 20) {
    outline.push_back({path[k].x, path.back().y - path[k].y});
  }
  return outline;
}

Mesh spheroid(double radius, double aspect) {
  TriangleMesh mesh;
  for (int octant = 0; octant < 8; ++octant) {
    const auto side = [&](int axis) { return (octant >> axis & 1) != 0 ? 1.0 : -1.0; };
    add_patch(mesh, {side(0), 0, 0}, {0, side(1), 0}, {0, 0, side(2)}, 4);
  }
  for (Vec3d& vertex : mesh.vertices) {
    vertex = radius / std::cbrt(aspect) * Vec3d{vertex.x, aspect * vertex.y, vertex.z};
  }
  return {std::make_shared<TriangleMesh>(std::move(mesh))};
}

}  // namespace cruor::validate
