#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "math/bounds.hpp"
#include "math/vec3.hpp"

// Shapes as users describe them, in metres and world coordinates.
namespace cruor {

/// Any set of triangles: it may be open, unwelded, and wound both ways.
struct TriangleMesh {
  std::vector<Vec3d> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct Box {
  Vec3d min{}, max{};
};

struct Sphere {
  Vec3d center{};
  double radius = 0;
};

struct Cylinder {
  Vec3d from{}, to{};
  double radius = 0;
};

struct Capsule {
  Vec3d from{}, to{};
  double radius = 0;
};

/// The half-space behind the normal.
struct Plane {
  Vec3d point{}, normal{0, 1, 0};
};

struct Mesh {
  std::shared_ptr<const TriangleMesh> surface;
};

using Shape = std::variant<Box, Sphere, Cylinder, Capsule, Plane, Mesh>;

bool is_same_mesh(const Mesh& a, const Mesh& b);

/// The box around a shape. A plane has no end, and gives just its point.
Bounds<double> bounds_of(const Shape& shape);

}  // namespace cruor
