#include "surface/point_mesher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "surface/mesher.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

/// Near most of the points, however far a few have strayed. It is a whole number of tiles from
/// zero, so that the frames of a sequence share their nodes.
Vec3d choose_origin(std::span<const Vec3d> points, double tile) {
  Vec3d origin{};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> sample;
    for (std::size_t i = 0; i < points.size(); i += points.size() / 64 + 1) {
      if (std::isfinite(points[i][axis])) sample.push_back(points[i][axis]);
    }
    std::ranges::sort(sample);
    if (!sample.empty()) origin[axis] = tile * std::round(sample[sample.size() / 2] / tile);
  }
  return origin;
}

}  // namespace

struct PointMesher::Parts {
  std::unique_ptr<Backend> backend;
  Mesher mesher{*backend};
  Scratch memory{*backend};
  std::vector<Record> placed;
};

PointMesher::PointMesher(const Execution& execution)
    : parts_(new Parts{.backend = make_backend(execution)}) {}
PointMesher::~PointMesher() = default;

SurfaceMesh PointMesher::mesh(std::span<const Vec3d> points, double spacing,
                              const SurfaceOptions& options) {
  check_range("spacing", spacing, {1e-9, 1e6, "m"});
  check_count("particles", points.size(), 1 << 29);
  check_options(options);
  const Vec3d origin = choose_origin(points, Lattice::side * options.cube_size * spacing);
  Cloud cloud{.count = static_cast<int>(points.size()), .spacing = static_cast<float>(spacing)};
  const float reach = Mesher::reach(cloud.spacing, options);
  std::vector<Record>& placed = parts_->placed;
  placed.resize(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3d offset = points[i] - origin;
    if (!(length_squared(offset) < square<double>(reach))) {
      throw InputError(indexed("particles", i),
                       fmt::format("({:g}, {:g}, {:g}) is not within {:.3g} m of the rest",
                                   points[i].x, points[i].y, points[i].z, reach));
    }
    cloud.bounds.include(placed[i].vector = cast<float>(offset));
  }
  Record* held = nullptr;
  parts_->memory.reserve(placed.size(), held);
  if (held) parts_->backend->upload(held, placed.data(), placed.size() * sizeof(Record));
  cloud.position = held;
  SurfaceMesh mesh = parts_->mesher.mesh(cloud, options);
  mesh.origin = origin;
  return mesh;
}

}  // namespace cruor
