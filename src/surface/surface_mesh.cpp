#include "surface/surface_mesh.hpp"

#include "world/check.hpp"

namespace cruor {

void check_options(const SurfaceOptions& options) {
  check_range("surface.cube_size", options.cube_size,
              {SurfaceOptions::least_cube, SurfaceOptions::most_cube, "spacings"});
  check_range("surface.subdivision", options.subdivision, {1, SurfaceOptions::most_subdivision});
}

double SurfaceMesh::area() const {
  double twice = 0;
  for (const auto& [a, b, c] : triangles) {
    twice += length(cross(cast<double>(positions[b] - positions[a]),
                          cast<double>(positions[c] - positions[a])));
  }
  return twice / 2;
}

double SurfaceMesh::volume() const {
  double six_times = 0;
  for (const auto& [a, b, c] : triangles) {
    six_times += dot(cast<double>(positions[a]),
                     cross(cast<double>(positions[b]), cast<double>(positions[c])));
  }
  return six_times / 6;
}

}  // namespace cruor
