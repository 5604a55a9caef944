#pragma once

#include <climits>

#include "surface/meshing.hpp"

// Finds the tiles near the liquid. Each that holds images proposes those around it; the proposals
// are sorted, and one of each is kept.
namespace cruor {

/// Calls `visit(key)` for the tiles that the images of one tile may wet, if `first` leads them.
template <class Visit>
CRUOR_INLINE void for_each_proposal(const Meshing& meshing, int first, Visit visit) {
  const Blobs& blobs = meshing.blobs;
  const Lattice& lattice = meshing.lattice;
  if (first > 0 && blobs.key[first - 1] == blobs.key[first]) return;
  Bounds<float> box;
  for (int j = first; j < blobs.count && blobs.key[j] == blobs.key[first]; ++j)
    box.include(blobs.center(j));
  // The liquid ends within a spacing of a particle, and the next node is wanted too.
  box = box.grown(1 + 0.5F * lattice.cube);
  const Vec3<int> low = lattice.tile_at(box.low), high = lattice.tile_at(box.high);
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(lattice.key({x, y, z}));
    }
  }
}

struct CountProposals {
  static constexpr const char* name = "surface: tiles";

  CRUOR_INLINE void operator()(const Meshing& meshing, int j) const {
    Offset count = 0;
    for_each_proposal(meshing, j, [&](CellKey) { ++count; });
    meshing.offsets[j] = count;
  }
};

struct ProposeTiles {
  static constexpr const char* name = "surface: tiles";

  CRUOR_INLINE void operator()(const Meshing& meshing, int j) const {
    CellKey* next = meshing.sort.unsorted + meshing.offsets[j];
    for_each_proposal(meshing, j, [&](CellKey key) { *next++ = key; });
  }
};

struct MarkTiles {
  static constexpr const char* name = "surface: tiles";

  CRUOR_INLINE void operator()(const Meshing& meshing, int k) const {
    meshing.offsets[k] = k == 0 || meshing.sort.sorted[k - 1] != meshing.sort.sorted[k] ? 1 : 0;
  }
};

struct KeepTiles {
  static constexpr const char* name = "surface: tiles";

  CRUOR_INLINE void operator()(const Meshing& meshing, int k) const {
    const Offset t = meshing.offsets[k];
    if (meshing.offsets[k + 1] == t) return;
    const CellKey key = meshing.tiles.key[t] = meshing.sort.sorted[k];
    int blobs[2];
    first_not_below(meshing.blobs.key, meshing.blobs.count, {key, key + 1}, blobs);
    meshing.tiles.tile[t].first_blob = blobs[0];
    meshing.tiles.tile[t].end_blob = blobs[1];
  }
};

struct LinkTiles {
  static constexpr const char* name = "surface: links";

  CRUOR_INLINE void operator()(const Meshing& meshing, int t) const {
    const Tiles& tiles = meshing.tiles;
    CellKey starts[9];
    for (int row = 0; row < 9; ++row)
      starts[row] = tiles.key[t] + meshing.lattice.key({-1, row % 3 - 1, row / 3 - 1});
    int found[9], total = 0, fewest = INT_MAX;
    first_not_below(tiles.key, tiles.count, starts, found);
    for (int row = 0; row < 9; ++row) {
      for (int x = 0, next = found[row]; x < 3; ++x) {
        const int other = min(next, tiles.count - 1);
        const int there = tiles.key[other] == starts[row] + x ? 1 : 0;
        const int blobs = there * (tiles.tile[other].end_blob - tiles.tile[other].first_blob);
        tiles.tile[t].link[3 * row + x] = there * (other + 1) - 1;
        next += there;
        total += blobs;
        fewest = min(fewest, blobs);
      }
    }
    // Counts tell little about tiles that hold fewer than 8.
    const float full = max(square(meshing.lattice.tile_size()) * meshing.lattice.tile_size(), 8.0F);
    tiles.tile[t].deep =
        static_cast<float>(total) > 0.93F * 27 * full && static_cast<float>(fewest) > 0.3F * full;
  }
};

/// A node of some tile.
struct Node {
  int tile;  ///< -1 if there is none there
  int index;

  /// The node that lies some steps away, at most a tile's side along each axis.
  CRUOR_INLINE Node moved(const Tiles& tiles, Vec3<int> steps) const {
    const Vec3<int> to = Lattice::place_of(index) + steps;
    return {tiles.tile[tile].beside({to.x >> 2, to.y >> 2, to.z >> 2}),
            (to.x & 3) | (to.y & 3) << 2 | (to.z & 3) << 4};
  }

  CRUOR_INLINE bool is_inside(const Tiles& tiles) const {
    return tile >= 0 && (tiles.tile[tile].inside >> index & 1U) != 0;
  }

  CRUOR_INLINE float field(const Tiles& tiles) const {
    return tile < 0 ? 0 : tiles.tile[tile].deep ? 1 : tiles.field[tile].at[index];
  }

  /// The vertex on its edge along an axis. A tile's vertices go by axis, and then by node.
  CRUOR_INLINE std::uint32_t vertex(const Tiles& tiles, int axis) const {
    const NodeMask* crossed = tiles.tile[tile].crossed;
    return static_cast<std::uint32_t>(tiles.first_vertex[tile] +
                                      (axis > 0 ? count_bits(crossed[0]) : 0) +
                                      (axis > 1 ? count_bits(crossed[1]) : 0) +
                                      count_bits(crossed[axis] & ((NodeMask{1} << index) - 1)));
  }
};

}  // namespace cruor
