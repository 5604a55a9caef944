#include "measure/all_pairs.hpp"

namespace cruor {

std::vector<std::vector<int>> all_pairs(const std::vector<Vec3f>& points, const Grid& grid) {
  const int count = static_cast<int>(points.size());
  const float reach = square(grid.radius);
  std::vector<std::vector<int>> lists(count);
  for (int i = 0; i < count; ++i) {
    for (int j = i + 1; j < count; ++j) {
      if (length_squared(grid.period.shortest(points[i] - points[j])) >= reach) continue;
      lists[i].push_back(j);
      lists[j].push_back(i);
    }
  }
  return lists;
}

}  // namespace cruor
