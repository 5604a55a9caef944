#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "surface/surface_mesh.hpp"

namespace cruor::testing {

/// Each edge is run once in each direction, and welding the vertices would change nothing.
inline ::testing::AssertionResult is_closed(const SurfaceMesh& mesh) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const auto& corners : mesh.triangles) {
    for (int k = 0; k < 3; ++k) edges.emplace_back(corners[k], corners[(k + 1) % 3]);
  }
  std::ranges::sort(edges);
  if (std::ranges::adjacent_find(edges) != edges.end())
    return ::testing::AssertionFailure() << "an edge is run twice the same way";
  std::vector<bool> used(mesh.positions.size());
  for (const auto& [from, to] : edges) {
    if (from == to || !std::ranges::binary_search(edges, std::pair(to, from)))
      return ::testing::AssertionFailure() << "edge " << from << ", " << to << " has one side";
    used.at(from) = true;
  }
  std::vector<std::array<float, 3>> places;
  for (std::size_t v = 0; v < used.size(); ++v) {
    const Vec3f& place = mesh.positions[v];
    if (!used[v] || !std::isfinite(length(place)) || !(abs(length(mesh.normals[v]) - 1) < 1e-3F))
      return ::testing::AssertionFailure() << "vertex " << v << " is unused or unsound";
    places.push_back({place.x, place.y, place.z});
  }
  std::ranges::sort(places);
  if (std::ranges::adjacent_find(places) != places.end())
    return ::testing::AssertionFailure() << "two vertices coincide";
  return ::testing::AssertionSuccess();
}

/// Twice the number of pieces, less twice their handles.
inline int euler_characteristic(const SurfaceMesh& mesh) {
  return static_cast<int>(mesh.positions.size()) - static_cast<int>(mesh.triangles.size() / 2);
}

inline Vec3d place_of(const SurfaceMesh& mesh, std::size_t vertex) {
  return mesh.origin + cast<double>(mesh.positions[vertex]);
}

inline double degrees_between(Vec3d a, Vec3d b) {
  return 180 / pi * std::atan2(length(cross(a, b)), dot(a, b));
}

}  // namespace cruor::testing
