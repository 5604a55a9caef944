#pragma once

#include <vector>

#include "geometry/bvh.hpp"

namespace cruor {

/// Builds the tree over triangles with these boxes. Its leaves index them as they stand in `order`.
std::vector<BvhNode> build_bvh(const std::vector<Bounds<float>>& boxes, std::vector<int>& order);

}  // namespace cruor
