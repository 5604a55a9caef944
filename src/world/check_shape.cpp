#include <fmt/core.h>

#include <algorithm>

#include "world/check.hpp"
#include "world/misfit_mesh.hpp"

namespace cruor {
namespace {

/// In spacings. An organ at the finest useful spacing spans a few thousand, and an eye whose
/// millimetres were read as metres spans 24,000 at 1 mm.
constexpr double max_span = 10000;

struct CheckShape {
  const std::string& place;

  void operator()(const Box& box) const { check_box(place + ".box", box); }
  void operator()(const Sphere& sphere) const {
    check_point(place + ".sphere.center", sphere.center);
    check_positive(place + ".sphere.radius", sphere.radius, {0, max_coordinate, "m"});
  }
  void operator()(const Cylinder& cylinder) const {
    check_rod(place + ".cylinder", cylinder);
    if (length(cylinder.to - cylinder.from) < 1e-12) {
      throw InputError(place + ".cylinder.to", "is the same point as \"from\"");
    }
  }
  void operator()(const Capsule& capsule) const { check_rod(place + ".capsule", capsule); }
  void operator()(const Plane& plane) const {
    check_point(place + ".plane.point", plane.point);
    check_direction(place + ".plane.normal", plane.normal);
  }
  void operator()(const Mesh& mesh) const {
    const std::string at = place + ".mesh";
    if (!mesh.surface || mesh.surface->triangles.empty()) throw InputError(at, "has no triangles");
    const std::vector<Vec3d>& vertices = mesh.surface->vertices;
    for (std::size_t k = 0; k < vertices.size(); ++k) {
      if (!(length(vertices[k]) <= 2 * max_coordinate)) {
        throw InputError(at, fmt::format("vertex {} is not finite, or is too far away", k));
      }
    }
    bool has_area = false;
    for (const auto& [a, b, c] : mesh.surface->triangles) {
      if (const std::uint32_t last = std::max({a, b, c}); last >= vertices.size()) {
        throw InputError(at, fmt::format("a triangle uses vertex {}, but there are {} vertices",
                                         last, vertices.size()));
      }
      has_area |= length_squared(cross(vertices[b] - vertices[a], vertices[c] - vertices[a])) > 0;
    }
    if (!has_area) throw InputError(at, "no triangle has any area");
  }

  template <class Rod>
  static void check_rod(const std::string& at, const Rod& rod) {
    check_point(at + ".from", rod.from);
    check_point(at + ".to", rod.to);
    check_positive(at + ".radius", rod.radius, {0, max_coordinate, "m"});
  }
};

}  // namespace

void check_box(const std::string& place, const Box& box, double limit) {
  check_point(place + ".min", box.min, limit);
  check_point(place + ".max", box.max, limit);
  for (int axis = 0; axis < 3; ++axis) {
    if (box.min[axis] >= box.max[axis]) {
      throw InputError(place + ".max",
                       fmt::format("must exceed \"min\", but on {} it is {:g} m against {:g} m",
                                   "xyz"[axis], box.max[axis], box.min[axis]));
    }
  }
}

void check_shape(const std::string& place, const Shape& shape) {
  std::visit(CheckShape{place}, shape);
}

void check_scale(const std::string& place, const Shape& shape, double spacing, bool is_matter) {
  const Vec3d size = bounds_of(shape).size();
  const auto across = [&](double width) {
    return fmt::format("is {:.3g} m across, or {:.3g} spacings", width, width / spacing);
  };
  if (std::holds_alternative<Mesh>(shape)) {
    const MisfitMesh::Fit fit{largest(size), 0.99 * spacing, max_span * spacing};
    if (!fit.holds()) throw MisfitMesh(place + ".mesh", across(fit.width), fit);
  } else if (const double thickness = -largest(-size);
             is_matter && thickness > max(max_span * spacing, 5.0)) {
    throw InputError(place, across(thickness) +
                                R"(; a bare number is in metres, so write millimetres as "25 mm")");
  }
}

}  // namespace cruor
