#include "geometry/coarsen.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "geometry/pieces.hpp"
#include "geometry/sheet.hpp"

namespace cruor {
namespace {

using Triangles = decltype(TriangleMesh::triangles);

/// Whether most of its triangles are under a quarter of a square spacing.
bool is_fine(const TriangleMesh& mesh, double spacing) {
  const auto is_small = [&](const auto& corners) {
    const Vec3d a = mesh.vertices[corners[0]];
    return length(cross(mesh.vertices[corners[1]] - a, mesh.vertices[corners[2]] - a)) <
           0.5 * square(spacing);
  };
  constexpr std::size_t fewest = 1000;
  return mesh.triangles.size() > fewest &&
         2 * std::ranges::count_if(mesh.triangles, is_small) > std::ssize(mesh.triangles);
}

/// Some triangles of a mesh, with fewer in their place if those fit well enough. Their rim stays.
Triangles simplified(const std::vector<Vec3d>& vertices, const Triangles& triangles,
                     double spacing) {
  const Vec3d origin = vertices[triangles[0][0]];
  TriangleMesh patch;
  std::vector<Vec3f> points;
  std::vector<std::uint32_t> corners, names;
  std::unordered_map<std::uint32_t, std::uint32_t> index;
  for (const auto& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      const auto [own, is_new] = index.try_emplace(corner, names.size());
      corners.push_back(own->second);
      if (!is_new) continue;
      names.push_back(corner);
      points.push_back(cast<float>(patch.vertices.emplace_back(vertices[corner]) - origin));
    }
  }

  // The library bounds a mean error, so the worst is measured.
  const float size = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(Vec3f));
  for (const double mean_error : {0.007, 0.003}) {
    patch.triangles.resize(triangles.size());
    const std::size_t count = meshopt_simplify(
        patch.triangles[0].data(), corners.data(), corners.size(), &points[0].x, points.size(),
        sizeof(Vec3f), 0, static_cast<float>(mean_error * spacing / size),
        meshopt_SimplifyLockBorder, nullptr);
    patch.triangles.resize(count / 3);
    if (patch.triangles.empty()) continue;
    const Sheet sheet(patch, origin);
    const auto is_near = [&](Vec3f point) {
      return sheet.bvh().nearest(point, static_cast<float>(0.02 * spacing)) >= 0;
    };
    if (!std::ranges::all_of(points, is_near)) continue;
    for (auto& triangle : patch.triangles) {
      for (std::uint32_t& corner : triangle) corner = names[corner];
    }
    return patch.triangles;
  }
  return triangles;
}

}  // namespace

/// The library's floats cannot tell so small an error across a whole organ, so it is given a cube
/// at a time. A second round, in other cubes, takes the seams.
Shape coarsen(const Shape& shape, double spacing) {
  const Mesh* given = std::get_if<Mesh>(&shape);
  if (given == nullptr || !is_fine(*given->surface, spacing)) return shape;
  auto mesh = std::make_shared<TriangleMesh>(*given->surface);
  const std::vector<int> welded = weld(*mesh);
  for (auto& triangle : mesh->triangles) {
    for (std::uint32_t& corner : triangle) corner = welded[corner];
  }
  std::erase_if(mesh->triangles, [](const auto& own) {
    return own[0] == own[1] || own[1] == own[2] || own[2] == own[0];
  });
  constexpr double cube = 8;  // spacings
  for (const double shift : {0.0, 0.5}) {
    std::map<std::array<double, 3>, Triangles> cubes;
    for (const auto& triangle : mesh->triangles) {
      const Vec3d place = mesh->vertices[triangle[0]] / (cube * spacing) + splat(shift);
      cubes[{std::floor(place.x), std::floor(place.y), std::floor(place.z)}].push_back(triangle);
    }
    mesh->triangles.clear();
    for (const auto& [place, own] : cubes)
      std::ranges::copy(simplified(mesh->vertices, own, spacing),
                        std::back_inserter(mesh->triangles));
  }
  return mesh->triangles.empty() ? shape : Mesh{mesh};
}

}  // namespace cruor
