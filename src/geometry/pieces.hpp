#pragma once

#include <vector>

#include "geometry/shape.hpp"

namespace cruor {

/// For each vertex, the first one at the same place. Exporters round a seam's two copies apart, so
/// places are compared to a millionth of the mesh's size.
std::vector<int> weld(const TriangleMesh& mesh);

/// The connected pieces of a mesh, once equal vertices are welded.
struct Pieces {
  std::vector<int> of_triangle;
  std::vector<int> sense;  ///< of each piece: 1 if closed, -1 if closed and inside out, 0 if open
};

Pieces find_pieces(const TriangleMesh& mesh);

}  // namespace cruor
