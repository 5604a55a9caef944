#pragma once

#include "surface/tiles.hpp"

// Marching cubes (Lorensen and Cline 1987), on all of a tile's cubes at once.
namespace cruor {

/// For each corner, a bit for each of a tile's cubes: whether that corner is inside.
struct Corners {
  NodeMask inside[8];

  CRUOR_INLINE Corners(const Tiles& tiles, int t) {
    for (int k = 0; k < 8; ++k) {
      const int other = tiles.tile[t].beside(corner_offset(k));
      inside[k] = other < 0 ? 0 : tiles.tile[other].inside;
    }
    for (int axis = 0; axis < 3; ++axis) {
      for (int k = 0; k < 8; ++k) {
        if ((k >> axis & 1) == 0) continue;
        inside[k] = Lattice::next_along(axis, inside[k ^ 1 << axis], inside[k]);
      }
    }
  }

  /// Calls `visit(node, choice)` for each cube that the surface cuts.
  template <class Visit>
  CRUOR_INLINE void for_each_cut(Visit visit) const {
    NodeMask cut = 0;
    for (const NodeMask corner : inside) cut |= corner ^ inside[0];
    for (; cut != 0; cut &= cut - 1) {
      const int node = lowest_bit(cut);
      unsigned choice = 0;
      for (int k = 0; k < 8; ++k) choice |= static_cast<unsigned>(inside[k] >> node & 1U) << k;
      visit(node, choice);
    }
  }
};

struct CountCubes {
  static constexpr const char* name = "surface: cubes";

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Tiles& tiles = meshing.tiles;
    const Corners corners(tiles, t);
    Offset vertices = 0, triangles = 0;
    for (int axis = 0; axis < 3; ++axis) {
      tiles.tile[t].crossed[axis] = corners.inside[0] ^ corners.inside[1 << axis];
      vertices += count_bits(tiles.tile[t].crossed[axis]);
    }
    corners.for_each_cut([&](int, unsigned choice) { triangles += meshing.cases[choice].count; });
    tiles.first_vertex[t] = vertices;
    tiles.first_triangle[t] = triangles;
  }
};

struct JoinTriangles {
  static constexpr const char* name = "surface: triangles";

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Tiles& tiles = meshing.tiles;
    if (tiles.first_triangle[t] == tiles.first_triangle[t + 1]) return;
    std::uint32_t* next = meshing.triangles.corners + 3 * tiles.first_triangle[t];
    Corners(tiles, t).for_each_cut([&](int node, unsigned choice) {
      const CubeCase& cube = meshing.cases[choice];
      for (int k = 0; k < 3 * cube.count; ++k) {
        const int edge = cube.edge[k];
        *next++ = Node{t, node}.moved(tiles, corner_offset(edge / 3)).vertex(tiles, edge % 3);
      }
    });
  }
};

}  // namespace cruor
