#include "tissue/voxelise.hpp"

#include <fmt/core.h>

#include "geometry/pieces.hpp"
#include "geometry/region.hpp"
#include "geometry/tessellate.hpp"
#include "world/check.hpp"
#include "world/misfit_mesh.hpp"

namespace cruor::tissue {
namespace {

constexpr double default_elements = 6000, default_triangles = 40000;
/// Two for each face, and a surface at a random slope crosses 1.5 links for each voxel's area.
constexpr double triangles_per_element_face = 2 * 1.5 * 4;

Vec3d area_vector(const TriangleMesh& mesh, std::size_t triangle) {
  const auto& [a, b, c] = mesh.triangles[triangle];
  return 0.5 * cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
}

void check_closed(const std::string& place, const Shape& shape) {
  const auto* mesh = std::get_if<Mesh>(&shape);
  if (mesh == nullptr) return;
  const TriangleMesh& surface = *mesh->surface;
  const Pieces pieces = find_pieces(surface);
  double area = 0, open_area = 0;
  for (std::size_t k = 0; k < surface.triangles.size(); ++k) {
    const double own = length(area_vector(surface, k));
    area += own;
    open_area += pieces.sense[pieces.of_triangle[k]] == 0 ? own : 0;
  }
  // A mesh from a scan has a few stray flakes, which hold nothing and are passed over.
  if (open_area > 1e-3 * area) {
    throw InputError(place, fmt::format("is an open mesh: {:.3g} % of its area is in pieces with a "
                                        "hole or a rim, which have no inside to fill with tissue",
                                        100 * open_area / area));
  }
}

/// Along each axis, without the padding. A size that nearly divides a side is taken to.
Vec3d cell_counts(Vec3d size, double element_size) {
  const auto count = [&](double side) { return max(1.0, std::ceil(side / element_size - 0.01)); };
  return {count(size.x), count(size.y), count(size.z)};
}

double padded_cells(Vec3d size, double element_size) {
  const Vec3d counts = cell_counts(size, element_size) + splat(2.0);
  return counts.x * counts.y * counts.z;
}

Lattice lattice_around(const Bounds<double>& bounds, double element_size) {
  const Vec3d size = bounds.size(), counts = cell_counts(size, element_size);
  const Vec3d cell{size.x / counts.x, size.y / counts.y, size.z / counts.z};
  return {bounds.low - cell, cast<int>(2.0 * counts + splat(4.0)), cast<float>(0.5 * cell)};
}

/// Joins the voxel to its neighbours, finds the surface where it has none, and takes in or gives up
/// the volume between that and its own sides.
void connect(Voxels& grid, const Region& shape, int voxel) {
  const Lattice& lattice = grid.lattice;
  const Vec3f center = lattice.center(voxel);
  float fill = 1;
  for (int direction = 0; direction < 6; ++direction) {
    if (grid[voxel + lattice.stride(direction)].present()) {
      grid.voxels[voxel].links |= 1U << direction;
    } else {
      const Vec3f link = lattice.link(direction);
      float reach = 0.5F;
      for (int halving = 2; halving < 13; ++halving) {
        reach += std::ldexp(shape.contains(center + reach * link) ? 1.0F : -1.0F, -halving);
      }
      const Vec3f normal = shape.nearest(center + reach * link).normal;
      grid.expose(voxel, direction, reach, normal);
      // Each axis alone would give the whole volume, so they share it by how squarely they meet it.
      fill += square(normal[axis_of(direction)]) * (reach - 0.5F);
    }
  }
  grid.voxels[voxel].volume = max(fill, 0.1F) * lattice.voxel_volume();
}

/// Calls `mark(voxel)` for the tissue's voxels that `covers(region, center)`, and refuses a shape
/// that covers none.
template <class Covers, class Mark>
void mark_shape(Voxels& grid, const std::string& place, const Shape& shape, Covers covers,
                Mark mark) {
  const Lattice& lattice = grid.lattice;
  const Region region(shape, false, lattice.origin, lattice.width());
  const Bounds<float> bounds = region.bounds().grown(lattice.width());
  bool any_marked = false;
  lattice.for_each_in(bounds.low, bounds.high, [&](int voxel) {
    if (!grid[voxel].present() || !covers(region, lattice.center(voxel))) return;
    mark(grid.voxels[voxel]);
    any_marked = true;
  });
  if (any_marked) return;
  const std::string fact = "holds none of the tissue";
  const MisfitMesh::Fit fit{largest(bounds_of(shape).size()), lattice.width(),
                            1e4 * lattice.width()};
  if (std::holds_alternative<Mesh>(shape) && !fit.holds()) {
    throw MisfitMesh(place + ".mesh", fmt::format("{}, and is {:.3g} m across", fact, fit.width),
                     fit);
  }
  throw InputError(place, fact + ": it lies elsewhere, or is too small for the element size");
}

void mark_parts(Voxels& grid, const std::string& place, const TissueDefinition& tissue) {
  for (std::size_t k = 0; k < tissue.regions.size(); ++k) {
    const std::string at = indexed(place + ".regions", k) + ".shape";
    check_closed(at, tissue.regions[k].shape);
    mark_shape(
        grid, at, tissue.regions[k].shape,
        [](const Region& region, Vec3f center) { return region.contains(center); },
        [&](Voxel& voxel) { voxel.region = static_cast<std::uint8_t>(k + 1); });
  }
  // A voxel pins the node at its corner, so the edge of what is fixed is rounded to the nearest.
  const auto touches = [&](const Region& region, Vec3f center) {
    const Wall wall = region.nearest(center);
    return wall.distance < 0.51F * largest(times(abs(wall.normal), grid.lattice.spacing));
  };
  for (std::size_t k = 0; k < tissue.fixed.size(); ++k) {
    mark_shape(grid, indexed(place + ".fixed", k), tissue.fixed[k], touches,
               [](Voxel& voxel) { voxel.held = true; });
  }
}

}  // namespace

double choose_element_size(const std::string& place, const TissueDefinition& tissue) {
  check_closed(place + ".shape", tissue.shape);
  const Bounds<double> bounds = bounds_of(tissue.shape);
  const TriangleMesh mesh = tessellate(tissue.shape, {}, bounds);
  double area = 0, volume = 0;
  for (std::size_t k = 0; k < mesh.triangles.size(); ++k) {
    const Vec3d vector = area_vector(mesh, k);
    area += length(vector);
    volume += dot(vector, mesh.vertices[mesh.triangles[k][0]] - bounds.center()) / 3;
  }
  volume = abs(volume);

  double size = tissue.element_size.value_or(
      max(std::cbrt(volume / default_elements),
          sqrt(triangles_per_element_face * area / default_triangles)));
  const auto too_many_cells = [&] {
    return padded_cells(bounds.size(), size) > TissueDefinition::most_cells;
  };
  while (!tissue.element_size && too_many_cells()) size *= 1.1;
  if (const double elements = volume / (size * size * size);
      too_many_cells() || elements > TissueDefinition::most_elements) {
    throw InputError(
        place + ".element_size",
        fmt::format(
            "{:g} m is too fine for a shape {:.3g} m across: it takes {:.3g} elements among "
            "{:.3g} cells, and the limits are {} and {}",
            size, largest(bounds.size()), elements, padded_cells(bounds.size(), size),
            TissueDefinition::most_elements, TissueDefinition::most_cells));
  }
  return size;
}

Voxels voxelise(const std::string& place, const TissueDefinition& tissue, double element_size) {
  Voxels grid(lattice_around(bounds_of(tissue.shape), element_size), tissue.regions.size() + 1);
  const Lattice& lattice = grid.lattice;
  const Region shape(tissue.shape, false, lattice.origin, lattice.width());
  std::vector<int> inside;
  for (int voxel = 0; voxel < lattice.size(); ++voxel) {
    const Vec3f center = lattice.center(voxel);
    if (!shape.bounds().contains(center) || !shape.contains(center)) continue;
    grid.voxels[voxel].volume = lattice.voxel_volume();
    inside.push_back(voxel);
  }
  if (inside.empty()) {
    throw InputError(place + ".element_size",
                     fmt::format("the shape is everywhere too thin for {:g} m", element_size));
  }
  for (const int voxel : inside) connect(grid, shape, voxel);
  mark_parts(grid, place, tissue);
  for (const int voxel : inside) {
    RegionVolumes& ledger = grid.volumes[grid[voxel].region];
    ledger.left = ledger.initial += grid[voxel].volume;
  }
  grid.changed = std::move(inside);
  return grid;
}

}  // namespace cruor::tissue
