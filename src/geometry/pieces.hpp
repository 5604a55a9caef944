#pragma once

#include <vector>

#include "geometry/shape.hpp"

namespace cruor {

/// The connected pieces of a mesh, once equal vertices are welded.
struct Pieces {
  std::vector<int> of_triangle;
  std::vector<int> sense;  ///< of each piece: 1 if closed, -1 if closed and inside out, 0 if open
};

Pieces find_pieces(const TriangleMesh& mesh);

}  // namespace cruor
