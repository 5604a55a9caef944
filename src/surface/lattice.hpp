#pragma once

#include <cstdint>

#include "geometry/grid.hpp"

namespace cruor {

/// A bit for each of a tile's 4 x 4 x 4 nodes: x counts fastest, then y, then z.
using NodeMask = std::uint64_t;

/// The nodes at which the field is sampled, in tiles. Lengths are in spacings. Only tiles near the
/// liquid exist, and a tile's key sorts as a cell's does.
struct Lattice {
  static constexpr int side = 4, nodes = side * side * side;

  float cube = 0;
  Vec3<int> low{};              ///< the first tile, counted from the origin
  int x_bits = 0, xy_bits = 0;  ///< of a key
  int key_bits = 0;

  CRUOR_INLINE float tile_size() const { return side * cube; }

  CRUOR_INLINE Vec3<int> tile_at(Vec3f point) const {
    const Vec3f tiles = (1 / tile_size()) * point;
    return cast<int>(Vec3f{::floorf(tiles.x), ::floorf(tiles.y), ::floorf(tiles.z)}) - low;
  }

  CRUOR_INLINE CellKey key(Vec3<int> tile) const {
    return (CellKey{tile.z} << xy_bits) + (CellKey{tile.y} << x_bits) + tile.x;
  }

  CRUOR_INLINE Vec3<int> tile_of(CellKey key) const {
    return {static_cast<int>(key & ((CellKey{1} << x_bits) - 1)),
            static_cast<int>((key & ((CellKey{1} << xy_bits) - 1)) >> x_bits),
            static_cast<int>(key >> xy_bits)};
  }

  /// Nodes lie half a cube in from a tile's faces, and so off those of a block of liquid.
  CRUOR_INLINE Vec3f first_node(CellKey key) const {
    return tile_size() * cast<float>(tile_of(key) + low) + splat(0.5F * cube);
  }

  static CRUOR_INLINE Vec3<int> place_of(int node) { return {node & 3, node >> 2 & 3, node >> 4}; }

  /// The nodes that come first along an axis.
  static CRUOR_INLINE NodeMask first_layer(int axis) {
    return axis == 0 ? 0x1111111111111111U : axis == 1 ? 0x000F000F000F000FU : 0xFFFFU;
  }

  /// Gives each node the bit of the next one along an axis, which for the last is in `beyond`.
  static CRUOR_INLINE NodeMask next_along(int axis, NodeMask own, NodeMask beyond) {
    const int stride = 1 << 2 * axis;
    return (own & ~first_layer(axis)) >> stride | (beyond & first_layer(axis)) << 3 * stride;
  }
};

/// Corner k of a cube lies at these steps from corner 0.
CRUOR_INLINE Vec3<int> corner_offset(int k) { return {k & 1, k >> 1 & 1, k >> 2}; }

}  // namespace cruor
