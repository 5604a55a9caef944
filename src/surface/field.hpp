#pragma once

#include "surface/blobs.hpp"

namespace cruor {

/// Sums the kernels at one tile's nodes, and notes which nodes are in the liquid.
template <class Lane>
struct SampleField {
  static constexpr const char* name = "surface: field";

  using Real = typename Lane::Real;

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    constexpr int side = Lattice::side, layer = side * side, vectors = layer / Lane::width;
    Tile& tile = meshing.tiles.tile[t];
    if (tile.deep) {
      tile.inside = ~NodeMask{0};
      return;
    }
    const float cube = meshing.lattice.cube;
    const Vec3f corner = meshing.lattice.first_node(meshing.tiles.key[t]);
    Real x[vectors], y[vectors], sum[vectors][side];
    CRUOR_UNROLL
    for (int v = 0; v < vectors; ++v) {
      const Real node = Lane::index() + static_cast<float>(v * Lane::width);
      const Real row = round_to_even((node - 1.5F) / float{side});
      x[v] = cube * (node - float{side} * row), y[v] = cube * row;
      for (Real& value : sum[v]) value = 0;
    }

    const Bounds<float> box{corner, corner + splat((side - 1) * cube)};
    // The outer fifteenth of the radius holds a thousandth of a kernel, and would need more rows.
    for_each_near<Lane>(meshing, box, 14.0F / 15 * blob_radius(meshing), [&](int j) {
      const Symmetric<float> shape = meshing.blobs.blob[j].shape;
      const Real peak = meshing.blobs.blob[j].peak;
      const Vec3f center = meshing.blobs.center(j) - corner;
      CRUOR_UNROLL
      for (int v = 0; v < vectors; ++v) {
        // Along z, 1 - d . shape d is a quadratic, so it is stepped by differences.
        const Vec3<Real> offset{x[v] - center.x, y[v] - center.y, -center.z};
        const Vec3<Real> turned = cast<Real>(shape)(offset);
        const Real bend = square(cube) * shape.zz;
        Real fall = 1.0F - dot(offset, turned), drop = mul_add(Real(2 * cube), turned.z, bend);
        CRUOR_UNROLL
        for (int z = 0; z < side; ++z) {
          const Real inside = max(fall, Real(0));
          sum[v][z] = mul_add(square(inside), peak * inside, sum[v][z]);
          fall = fall - drop;
          drop = drop + (bend + bend);
        }
      }
    });

    NodeMask inside = 0;
    CRUOR_UNROLL
    for (int v = 0; v < vectors; ++v) {
      CRUOR_UNROLL
      for (int z = 0; z < side; ++z) {
        const int node = layer * z + Lane::width * v;
        Lane::store(meshing.tiles.field[t].at + node, sum[v][z]);
        inside |= NodeMask{Lane::bits(sum[v][z] > Meshing::level)} << node;
      }
    }
    tile.inside = inside & enclosed(tile);
  }

 private:
  /// A cube belongs to the tile of its first corner. A node may be inside only if all the cubes
  /// around it have a tile, so the surface is closed whatever the field is.
  static CRUOR_INLINE NodeMask enclosed(const Tile& tile) {
    NodeMask exposed = 0;
    for (int k = 1; k < 8; ++k) {
      NodeMask shared = tile.beside(-corner_offset(k)) < 0 ? ~NodeMask{0} : 0;
      for (int axis = 0; axis < 3; ++axis) {
        if ((k >> axis & 1) != 0) shared &= Lattice::first_layer(axis);
      }
      exposed |= shared;
    }
    return ~exposed;
  }
};

}  // namespace cruor
