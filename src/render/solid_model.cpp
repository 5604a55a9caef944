#include "render/solid_model.hpp"

#include <algorithm>
#include <map>

#include "geometry/region.hpp"
#include "geometry/tessellate.hpp"

namespace cruor {
namespace {

constexpr std::uint32_t segments = 192;  ///< the chords sag by 0.013 % of the radius
constexpr double crease_cosine = 0.5;
constexpr float no_crease = 1e6F;  ///< m

using Corners = std::array<std::uint32_t, 3>;

/// Files often repeat a vertex for each of its triangles.
void weld(TriangleMesh& mesh) {
  std::map<std::array<double, 3>, std::uint32_t> first_at;
  for (Corners& corners : mesh.triangles) {
    for (std::uint32_t& corner : corners) {
      const Vec3d point = mesh.vertices[corner];
      corner = first_at.try_emplace({point.x, point.y, point.z}, corner).first->second;
    }
  }
}

/// Its length is twice the area.
Vec3d face_normal(const TriangleMesh& mesh, const Corners& corners) {
  const Vec3d first = mesh.vertices[corners[0]];
  return cross(mesh.vertices[corners[1]] - first, mesh.vertices[corners[2]] - first);
}

/// Winds each triangle to face into a hollow solid, however it was wound.
void face_inwards(TriangleMesh& mesh, const Region& solid, Vec3d origin, double spacing) {
  for (Corners& corners : mesh.triangles) {
    const auto& [a, b, c] = corners;
    const Vec3d middle = (mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3.0;
    const Vec3d before = middle + 0.05 * spacing * unit(face_normal(mesh, corners));
    if (solid.sheet() == nullptr || solid.contains(cast<float>(before - origin))) {
      std::swap(corners[1], corners[2]);
    }
  }
}

class Modeller {
 public:
  explicit Modeller(const TriangleMesh& mesh) : mesh_(mesh), around_(mesh.vertices.size()) {
    for (const Corners& corners : mesh.triangles) {
      for (const std::uint32_t corner : corners) around_[corner].push_back(normals_.size());
      normals_.push_back(unit_or(face_normal(mesh, corners), {}));
    }
  }

  void add(std::size_t face, Vec3d origin, SolidModel& model) const {
    const Corners& corners = mesh_.triangles[face];
    const double twice_area = length(face_normal(mesh_, corners));
    if (twice_area == 0) return;
    std::array<Vec3f, 3> distances{};
    for (int edge = 0; edge < 3; ++edge) {
      const std::uint32_t from = corners[(edge + 1) % 3], to = corners[(edge + 2) % 3];
      distances[edge][edge] =
          static_cast<float>(twice_area / length(mesh_.vertices[to] - mesh_.vertices[from]));
      if (is_crease(face, from, to)) continue;
      for (Vec3f& distance : distances) distance[edge] = no_crease;
    }
    for (int k = 0; k < 3; ++k) {
      model.positions.push_back(cast<float>(mesh_.vertices[corners[k]] - origin));
      model.normals.push_back(cast<float>(smooth_normal(face, corners[k])));
      model.crease_distances.push_back(distances[k]);
    }
  }

 private:
  /// Neighbours may be wound the other way.
  double agreement(std::size_t face, std::size_t other) const {
    return dot(normals_[face], normals_[other]);
  }

  bool is_crease(std::size_t face, std::uint32_t from, std::uint32_t to) const {
    const auto& fewer = around_[around_[from].size() < around_[to].size() ? from : to];
    return std::ranges::none_of(fewer, [&](std::size_t other) {
      const Corners& corners = mesh_.triangles[other];
      return other != face && std::ranges::count(corners, from) > 0 &&
             std::ranges::count(corners, to) > 0 && abs(agreement(face, other)) > crease_cosine;
    });
  }

  /// Faces are weighted by their angle at the vertex (Thuermer and Wuethrich 1998).
  Vec3d smooth_normal(std::size_t face, std::uint32_t vertex) const {
    // Only the hub of a fan has so many, and to smooth it would take quadratic time.
    if (around_[vertex].size() > 2 * segments) return normals_[face];
    Vec3d sum{};
    for (const std::size_t other : around_[vertex]) {
      const double cosine = agreement(face, other);
      if (abs(cosine) <= crease_cosine) continue;
      const Corners& corners = mesh_.triangles[other];
      const auto own = std::ranges::find(corners, vertex) - corners.begin();
      const auto edge = [&](int k) {
        return unit(mesh_.vertices[corners[(own + k) % 3]] - mesh_.vertices[vertex]);
      };
      sum += std::copysign(std::acos(clamp(dot(edge(1), edge(2)), -1.0, 1.0)), cosine) *
             normals_[other];
    }
    return unit_or(sum, normals_[face]);
  }

  const TriangleMesh& mesh_;
  std::vector<std::vector<std::size_t>> around_;  ///< the faces at each vertex
  std::vector<Vec3d> normals_;
};

}  // namespace

SolidModel model_solid(const SolidDefinition& solid, Vec3d origin, double spacing, double reach) {
  TriangleMesh mesh =
      tessellate(solid.shape, {}, Bounds<double>{origin, origin}.grown(reach), segments);
  weld(mesh);
  SolidModel model{.is_two_sided = std::holds_alternative<Mesh>(solid.shape)};
  if (solid.hollow) {
    const Region region(solid.shape, true, origin, spacing);
    model.is_two_sided = !region.has_inside();
    if (region.has_inside()) face_inwards(mesh, region, origin, spacing);
  }
  const Modeller modeller(mesh);
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    modeller.add(face, origin, model);
  }
  return model;
}

}  // namespace cruor
