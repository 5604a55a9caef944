#include "geometry/grid.hpp"

#include <cmath>

namespace cruor {

Grid make_grid(const Bounds<double>& domain, Vec3<bool> periodic, double support) {
  // Keys fit in 63 bits. Particles farther out share the outermost cells, which is slow but right.
  constexpr double most_cells = 1 << 20;
  // A lattice has six neighbours exactly at the support, where the kernel is zero.
  constexpr double useful_share = 0.999;

  Grid grid;
  grid.radius = static_cast<float>(useful_share * support);
  for (int axis = 0; axis < 3; ++axis) {
    double low = domain.low[axis], cell = support, count = 0;
    if (periodic[axis]) {
      const double period = domain.size()[axis];
      count = clamp(std::floor(period / support), 1.0, most_cells);
      cell = period / count;
      grid.period.length[axis] = static_cast<float>(period);
      grid.period.inverse[axis] = static_cast<float>(1 / period);
      grid.period.any = true;
    } else {
      // Cell faces lie at whole cells from the origin, however large the domain is.
      low = cell * max(std::floor(low / cell), -most_cells / 2);
      count = clamp(std::ceil((domain.high[axis] - low) / cell), 1.0, most_cells);
    }
    const int slices = axis == 0 ? Grid::slices : 1;
    grid.corner[axis] = static_cast<float>(low);
    grid.inverse_cell[axis] = static_cast<float>(slices / cell);
    grid.cells[axis] = slices * static_cast<int>(count);
  }
  return grid;
}

}  // namespace cruor
