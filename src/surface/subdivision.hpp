#pragma once

#include "surface/meshing.hpp"

// Curved PN triangles (Vlachos, Peters, Boyd and Mitchell 2001). Each edge of a closed surface
// belongs to two triangles, so sorting pairs them up, and its new vertices are made once for both.
namespace cruor {

/// Where the new vertices go: after the old ones, by edge, and then by triangle.
struct Numbering {
  Offset vertices, triangles, parts;

  CRUOR_INLINE Offset on_edge(Offset edge) const { return vertices + edge * (parts - 1); }
  CRUOR_INLINE Offset within(Offset triangle) const {
    return on_edge(3 * triangles / 2) + triangle * ((parts - 1) * (parts - 2) / 2);
  }
};

CRUOR_INLINE Numbering numbering_of(const Meshing& meshing) {
  return {meshing.vertices.count, meshing.triangles.count, meshing.triangles.parts};
}

/// Makes a vertex on the cubic patch of three others, at these shares of each.
CRUOR_INLINE void make_on_patch(const Vertices& vertices, Offset made, Vec3<std::uint32_t> corners,
                                Vec3f shares) {
  const float inner = 6 * shares.x * shares.y * shares.z;
  const Vec3f base = vertices.position[corners.x];
  Vec3f position{}, normal{}, velocity{};
  float thickness = 0, concentration = 0, clot = 0;
  CRUOR_UNROLL
  for (int k = 0; k < 3; ++k) {
    const std::uint32_t own = corners[k];
    const Vec3f own_normal = vertices.normal[own];
    position += shares[k] * (vertices.position[own] - base);
    // The patch is the flat triangle, plus how far each control point was moved to the tangent
    // plane of its corner. The middle control point moves by a quarter of the sum of those.
    CRUOR_UNROLL
    for (int turn = 1; turn < 3; ++turn) {
      const int m = (k + turn) % 3;
      const float rise = dot(vertices.position[corners[m]] - vertices.position[own], own_normal);
      position -= (square(shares[k]) * shares[m] + inner / 12) * rise * own_normal;
    }
    normal += shares[k] * own_normal;
    if (!vertices.velocity) continue;
    velocity += shares[k] * vertices.velocity[own];
    thickness += shares[k] * vertices.thickness[own];
    clot += shares[k] * vertices.clot[own];
    concentration += shares[k] * vertices.concentration[own];
  }
  vertices.position[made] = base + position;
  vertices.normal[made] = unit_or(normal, vertices.normal[corners.x]);
  if (!vertices.velocity) return;
  vertices.velocity[made] = velocity;
  vertices.thickness[made] = thickness;
  vertices.clot[made] = min(clot, 1.0F);
  vertices.concentration[made] = min(concentration, 1.0F);
}

CRUOR_INLINE int next_corner(int corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

struct NameEdges {
  static constexpr const char* name = "surface: subdivision";

  CRUOR_INLINE void operator()(const Meshing& meshing, int corner) const {
    const std::uint32_t from = meshing.triangles.corners[corner],
                        to = meshing.triangles.corners[next_corner(corner)];
    meshing.sort.unsorted[corner] = CellKey{min(from, to)} * meshing.vertices.count + max(from, to);
  }
};

/// An edge's new vertices run from its lower-numbered end.
struct SplitEdges {
  static constexpr const char* name = "surface: subdivision";

  CRUOR_INLINE void operator()(const Meshing& meshing, int edge) const {
    const Triangles& triangles = meshing.triangles;
    const int corner = meshing.sort.origin[2 * edge];
    triangles.edge[corner] = triangles.edge[meshing.sort.origin[2 * edge + 1]] = edge;
    const std::uint32_t from = triangles.corners[corner],
                        to = triangles.corners[next_corner(corner)];
    for (int k = 1; k < triangles.parts; ++k) {
      const float share = static_cast<float>(k) / static_cast<float>(triangles.parts);
      make_on_patch(meshing.vertices, numbering_of(meshing).on_edge(edge) + k - 1,
                    {min(from, to), max(from, to), from}, {1 - share, share, 0});
    }
  }
};

struct SplitTriangles {
  static constexpr const char* name = "surface: subdivision";

  CRUOR_INLINE void operator()(const Meshing& meshing, int triangle) const {
    const int parts = meshing.triangles.parts;
    const std::uint32_t* corners = meshing.triangles.corners + 3 * triangle;
    const auto at = [&](int b, int c) { return vertex(meshing, triangle, b, c); };
    std::uint32_t* next = meshing.triangles.finer_corners + Offset{3} * triangle * parts * parts;
    for (int c = 0; c < parts; ++c) {
      for (int b = 0; b + c < parts; ++b) {
        if (b > 0 && c > 0) {
          make_on_patch(meshing.vertices, at(b, c), {corners[0], corners[1], corners[2]},
                        cast<float>(Vec3<int>{parts - b - c, b, c}) / static_cast<float>(parts));
        }
        *next++ = at(b, c), *next++ = at(b + 1, c), *next++ = at(b, c + 1);
        if (b + c + 1 < parts)
          *next++ = at(b + 1, c), *next++ = at(b + 1, c + 1), *next++ = at(b, c + 1);
      }
    }
  }

 private:
  /// The one that is `b` parts towards the second corner, and `c` towards the third.
  static CRUOR_INLINE std::uint32_t vertex(const Meshing& meshing, int triangle, int b, int c) {
    const Triangles& triangles = meshing.triangles;
    const int parts = triangles.parts;
    if (b > 0 && c > 0 && b + c < parts) {
      return static_cast<std::uint32_t>(numbering_of(meshing).within(triangle) +
                                        (c - 1) * (2 * parts - 2 - c) / 2 + b - 1);
    }
    const int side = c == 0 && b < parts ? 0 : b > 0 ? 1 : 2;
    const int along = side == 0 ? b : side == 1 ? c : parts - c;
    const int corner = 3 * triangle + side;
    if (along == 0) return triangles.corners[corner];
    const bool rising = triangles.corners[corner] < triangles.corners[next_corner(corner)];
    return static_cast<std::uint32_t>(numbering_of(meshing).on_edge(triangles.edge[corner]) +
                                      (rising ? along : parts - along) - 1);
  }
};

}  // namespace cruor
