#pragma once

#include <vector>

#include "geometry/grid.hpp"

namespace cruor {

/// Each point's neighbours in rising order, found by trying every pair. The grid gives only the
/// radius and the period. This is the reference for the grid search, in results and in time.
std::vector<std::vector<int>> all_pairs(const std::vector<Vec3f>& points, const Grid& grid);

}  // namespace cruor
