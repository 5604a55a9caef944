#pragma once

#include "surface/cubes.hpp"
#include "surface/field.hpp"
#include "surface/subdivision.hpp"
#include "surface/vertices.hpp"

namespace cruor {

/// The lane type of a back end that has one lane. A SIMD back end has the same members.
struct SingleLane {
  using Real = float;
  static constexpr int width = 1;

  static CRUOR_INLINE float index() { return 0; }
  static CRUOR_INLINE float load(const float* from) { return *from; }
  static CRUOR_INLINE void store(float* to, float value) { *to = value; }
  static CRUOR_INLINE unsigned bits(bool condition) { return condition ? 1 : 0; }

  /// Writes `first` plus the index of each chosen lane, if that is below `end`. Returns how many.
  static CRUOR_INLINE int pack(bool chosen, int first, int /*end*/, int* to) {
    *to = first;
    return chosen ? 1 : 0;
  }
};

/// Calls `launch(pass)` with the pass of this name. A launcher calls `pass(meshing, i)`.
template <class Lane, class Launch>
void launch_pass(MeshingPass pass, const Launch& launch) {
  switch (pass) {
      // clang-format off
    case MeshingPass::find_mirrors: return launch(FindMirrors{});
    case MeshingPass::place_images: return launch(PlaceImages{});
    case MeshingPass::order_blobs: return launch(OrderBlobs{});
    case MeshingPass::count_proposals: return launch(CountProposals{});
    case MeshingPass::propose_tiles: return launch(ProposeTiles{});
    case MeshingPass::mark_tiles: return launch(MarkTiles{});
    case MeshingPass::keep_tiles: return launch(KeepTiles{});
    case MeshingPass::link_tiles: return launch(LinkTiles{});
    case MeshingPass::shape_blobs: return launch(ShapeBlobs<Lane>{});
    case MeshingPass::sample_field: return launch(SampleField<Lane>{});
    case MeshingPass::count_cubes: return launch(CountCubes{});
    case MeshingPass::place_vertices: return launch(PlaceVertices<Lane>{});
    case MeshingPass::sound_thickness: return launch(SoundThickness{});
    case MeshingPass::join_triangles: return launch(JoinTriangles{});
    case MeshingPass::name_edges: return launch(NameEdges{});
    case MeshingPass::split_edges: return launch(SplitEdges{});
    case MeshingPass::split_triangles: return launch(SplitTriangles{});
      // clang-format on
  }
}

}  // namespace cruor
