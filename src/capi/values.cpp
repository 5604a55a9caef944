#include "capi/values.hpp"

#include <fmt/core.h>

#include "world/check.hpp"

namespace cruor::capi {

void check_reserved(const std::string& place, std::span<const std::uint64_t, 8> reserved) {
  if (reserved.back() != stamp) throw InputError(place, "must start from its _default function");
  if (std::ranges::count(reserved, 0U) < 7) {
    throw InputError(place, fmt::format("sets a field that Cruor {} lacks", cruor_version()));
  }
}

void check_array(const std::string& place, const void* items, std::size_t count) {
  check_count(place, count, INT32_MAX);
  if (items == nullptr && count > 0)
    throw InputError(place, fmt::format("is a null pointer, but its count is {}", count));
}

void check_choice(const std::string& place, std::int32_t value, std::int32_t last) {
  if (value < 0 || value > last)
    throw InputError(place, fmt::format("{} is not one of its constants", value));
}

std::span<const Vec3d> points_of(const std::string& place, const cruor_vec3* points,
                                 std::size_t count) {
  return array_of(place, reinterpret_cast<const Vec3d*>(points), count);
}

std::filesystem::path path_of(const char* text) {
  const std::string bytes = text_of(text);
  return std::u8string(bytes.begin(), bytes.end());
}

std::vector<std::string> edits_of(const char* const* edits, std::size_t count) {
  std::vector<std::string> texts;
  for (const char* edit : array_of("edits", edits, count))
    texts.emplace_back(&need(edit, indexed("edits", texts.size()).c_str()));
  return texts;
}

TriangleMesh mesh_of(const std::string& place, const cruor_mesh& mesh) {
  const auto vertices = points_of(place + ".vertices", mesh.vertices, mesh.vertex_count);
  check_array(place + ".indices", mesh.indices, mesh.triangle_count);
  TriangleMesh copy{{vertices.begin(), vertices.end()}, Triangles(mesh.triangle_count)};
  for (std::size_t k = 0; k < mesh.triangle_count; ++k)
    std::copy_n(mesh.indices + 3 * k, 3, copy.triangles[k].begin());
  return copy;
}

std::optional<Shape> if_set(const std::string& place, const cruor_shape& shape) {
  check_choice(place + ".kind", shape.kind, CRUOR_SHAPE_MESH);
  const Vec3d a = vector_of(shape.a), b = vector_of(shape.b);
  switch (shape.kind) {
    case CRUOR_SHAPE_BOX:
      return Box{a, b};
    case CRUOR_SHAPE_SPHERE:
      return Sphere{a, shape.radius};
    case CRUOR_SHAPE_CYLINDER:
      return Cylinder{a, b, shape.radius};
    case CRUOR_SHAPE_CAPSULE:
      return Capsule{a, b, shape.radius};
    case CRUOR_SHAPE_PLANE:
      return Plane{a, b};
    case CRUOR_SHAPE_MESH:
      return Mesh{std::make_shared<const TriangleMesh>(mesh_of(place + ".mesh", shape.mesh))};
    default:
      return {};
  }
}

Shape shape_of(const std::string& place, const cruor_shape& shape) {
  std::optional<Shape> given = if_set(place, shape);
  if (!given) throw InputError(place, "is required");
  return *std::move(given);
}

}  // namespace cruor::capi
