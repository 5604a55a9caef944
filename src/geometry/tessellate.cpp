#include "geometry/tessellate.hpp"

#include <cmath>

namespace cruor {
namespace {

struct Ring {
  Vec3d center;
  double radius;
};

/// The closed surface from one pole to the other, through rings that are in order along `axis`.
TriangleMesh revolve(Vec3d axis, Vec3d first_pole, const std::vector<Ring>& rings, Vec3d last_pole,
                     std::uint32_t segments) {
  const Vec3d u = perpendicular(axis);
  const Vec3d v = cross(axis, u);
  TriangleMesh mesh{{first_pole, last_pole}, {}};
  for (const auto& [center, radius] : rings) {
    for (std::uint32_t k = 0; k < segments; ++k) {
      const double angle = 2 * pi * k / segments;
      mesh.vertices.push_back(center + radius * (std::cos(angle) * u + std::sin(angle) * v));
    }
  }
  const auto at = [&](std::uint32_t ring, std::uint32_t k) {
    return 2 + ring * segments + k % segments;
  };
  const auto last = static_cast<std::uint32_t>(rings.size() - 1);
  for (std::uint32_t k = 0; k < segments; ++k) {
    mesh.triangles.push_back({0, at(0, k + 1), at(0, k)});
    for (std::uint32_t ring = 0; ring < last; ++ring) {
      mesh.triangles.push_back({at(ring, k), at(ring, k + 1), at(ring + 1, k + 1)});
      mesh.triangles.push_back({at(ring, k), at(ring + 1, k + 1), at(ring + 1, k)});
    }
    mesh.triangles.push_back({1, at(last, k), at(last, k + 1)});
  }
  return mesh;
}

/// The part of a convex polygon where `height` is not negative (Sutherland and Hodgman 1974).
template <class Height>
std::vector<Vec3d> clip(const std::vector<Vec3d>& polygon, Height height) {
  std::vector<Vec3d> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3d a = polygon[i];
    const Vec3d b = polygon[(i + 1) % polygon.size()];
    if (height(a) >= 0) kept.push_back(a);
    if (height(a) * height(b) < 0) {
      kept.push_back(a + height(a) / (height(a) - height(b)) * (b - a));
    }
  }
  return kept;
}

struct Tessellator {
  const Pose<double>& pose;
  const Bounds<double>& domain;
  std::uint32_t segments;

  TriangleMesh placed(TriangleMesh mesh) const {
    for (Vec3d& vertex : mesh.vertices) vertex = pose.to_world(vertex);
    return mesh;
  }

  TriangleMesh operator()(const Box& box) const {
    TriangleMesh mesh;
    for (unsigned corner = 0; corner < 8; ++corner) {
      mesh.vertices.push_back({(corner & 1U ? box.max : box.min).x,
                               (corner & 2U ? box.max : box.min).y,
                               (corner & 4U ? box.max : box.min).z});
    }
    constexpr std::uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                           {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& [a, b, c, d] : faces) {
      mesh.triangles.push_back({a, b, c});
      mesh.triangles.push_back({a, c, d});
    }
    return placed(std::move(mesh));
  }

  TriangleMesh operator()(const Sphere& sphere) const {
    return (*this)(Capsule{sphere.center, sphere.center, sphere.radius});
  }

  TriangleMesh operator()(const Cylinder& cylinder) const {
    const auto& [from, to, radius] = cylinder;
    return placed(revolve(unit(to - from), from, {{from, radius}, {to, radius}}, to, segments));
  }

  TriangleMesh operator()(const Capsule& capsule) const {
    const auto& [from, to, radius] = capsule;
    const Vec3d axis = unit(to - from);
    const int quarter = static_cast<int>(segments / 4);
    std::vector<Ring> rings;
    for (int k = 1 - quarter; k < quarter; ++k) {
      const double latitude = 2 * pi * k / segments;
      if (k == 0 && length_squared(to - from) > 0) rings.push_back({from, radius});
      rings.push_back(
          {(k < 0 ? from : to) + radius * std::sin(latitude) * axis, radius * std::cos(latitude)});
    }
    return placed(revolve(axis, from - radius * axis, rings, to + radius * axis, segments));
  }

  TriangleMesh operator()(const Plane& plane) const {
    const Vec3d normal = unit(pose.rotation(plane.normal));
    const Vec3d middle =
        domain.center() - dot(domain.center() - pose.to_world(plane.point), normal) * normal;
    const double reach = length(domain.size());
    const Vec3d u = reach * perpendicular(normal);
    const Vec3d v = cross(normal, u);
    // Rounding must not lose a floor that lies in a face of the domain.
    const Bounds<double> box = domain.grown(1e-9 * reach);
    std::vector<Vec3d> polygon = {middle + u, middle + v, middle - u, middle - v};
    for (int axis = 0; axis < 3; ++axis) {
      polygon = clip(polygon, [&](Vec3d point) { return point[axis] - box.low[axis]; });
      polygon = clip(polygon, [&](Vec3d point) { return box.high[axis] - point[axis]; });
    }
    TriangleMesh mesh{polygon, {}};
    for (std::uint32_t k = 2; k < polygon.size(); ++k) mesh.triangles.push_back({0, k - 1, k});
    return mesh;
  }

  TriangleMesh operator()(const Mesh& mesh) const { return placed(*mesh.surface); }
};

}  // namespace

TriangleMesh tessellate(const Shape& shape, const Pose<double>& pose, const Bounds<double>& domain,
                        std::uint32_t segments) {
  return std::visit(Tessellator{pose, domain, segments}, shape);
}

}  // namespace cruor
