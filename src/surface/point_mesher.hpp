#pragma once

#include <memory>
#include <span>

#include "backend/execution.hpp"
#include "surface/surface_mesh.hpp"

namespace cruor {

/// Wraps particles from anywhere in a surface. It is quicker when used again.
class PointMesher {
 public:
  explicit PointMesher(const Execution& execution = {});
  ~PointMesher();

  /// Each point stands for `spacing`^3 of liquid at rest. Throws InputError if one is not finite,
  /// or is too far from the rest.
  SurfaceMesh mesh(std::span<const Vec3d> points, double spacing,
                   const SurfaceOptions& options = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
