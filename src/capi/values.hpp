#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "capi/guard.hpp"
#include "geometry/shape.hpp"

// The plain values of the C interface, to the engine's and back.
namespace cruor::capi {

/// Every `_default` function leaves this in the last word of `reserved`.
inline constexpr std::uint64_t stamp = 0x726F'7572'4331'0001;

/// Refuses a struct that did not come from its `_default`, or has fields that this version lacks.
void check_reserved(const std::string& place, std::span<const std::uint64_t, 8> reserved);

/// Refuses a null array that should have items, and a count that can only be a mistake.
void check_array(const std::string& place, const void* items, std::size_t count);

template <class T>
std::span<const T> array_of(const std::string& place, const T* items, std::size_t count) {
  check_array(place, static_cast<const void*>(items), count);
  return {items, count};
}

void check_choice(const std::string& place, std::int32_t value, std::int32_t last);

/// The C constants are in the order of the engine's enumerators.
template <class Enum>
Enum choice_of(const std::string& place, std::int32_t value, Enum last) {
  check_choice(place, value, static_cast<std::int32_t>(last));
  return static_cast<Enum>(value);
}

inline Vec3d vector_of(cruor_vec3 a) { return {a.x, a.y, a.z}; }
inline cruor_vec3 to_c(Vec3d a) { return {a.x, a.y, a.z}; }
inline cruor_vec3f to_c(Vec3f a) { return {a.x, a.y, a.z}; }

// Arrays cross the boundary in place.
static_assert(sizeof(Vec3d) == sizeof(cruor_vec3) && sizeof(Vec3f) == sizeof(cruor_vec3f));
using Triangles = std::vector<std::array<std::uint32_t, 3>>;

template <class To, class From>
const To* view_as(const std::vector<From>& items) {
  return items.empty() ? nullptr : reinterpret_cast<const To*>(items.data());
}

std::span<const Vec3d> points_of(const std::string& place, const cruor_vec3* points,
                                 std::size_t count);

inline std::optional<double> if_set(double value) {
  return value == CRUOR_UNSET ? std::nullopt : std::optional(value);
}

/// One that is only partly set counts as given, and its checks then refuse it.
inline std::optional<Vec3d> if_set(cruor_vec3 value) {
  const bool is_set = if_set(value.x) || if_set(value.y) || if_set(value.z);
  return is_set ? std::optional(vector_of(value)) : std::nullopt;
}

/// Null is empty.
inline std::string text_of(const char* text) { return text == nullptr ? "" : text; }

std::filesystem::path path_of(const char* text);
std::vector<std::string> edits_of(const char* const* edits, std::size_t count);

TriangleMesh mesh_of(const std::string& place, const cruor_mesh& mesh);
std::optional<Shape> if_set(const std::string& place, const cruor_shape& shape);
Shape shape_of(const std::string& place, const cruor_shape& shape);

}  // namespace cruor::capi
