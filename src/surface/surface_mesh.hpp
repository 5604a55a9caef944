#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vec3.hpp"

namespace cruor {

struct SurfaceOptions {
  static constexpr double least_cube = 0.125, most_cube = 1;
  static constexpr int most_subdivision = 4;

  double cube_size = 0.5;   ///< in spacings
  bool anisotropic = true;  ///< round kernels are quicker, but bumpy, and lose lone drops
  int subdivision = 1;      ///< PN triangles cut each edge into this many parts
  bool attributes = true;   ///< whether vertices carry velocity, thickness, concentration and clot
};

/// Throws InputError if one is out of range.
void check_options(const SurfaceOptions& options);

/// The closed surface of one liquid, or of several that mix. Triangles share their vertices, and
/// wind anticlockwise as seen from outside.
struct SurfaceMesh {
  /// Indices of the materials inside. The first gives the surface its name, and is blood if any is.
  std::vector<int> materials;

  Vec3d origin{};                ///< m
  std::vector<Vec3f> positions;  ///< m from the origin
  std::vector<Vec3f> normals;    ///< unit, outwards
  std::vector<std::array<std::uint32_t, 3>> triangles;

  // These are empty unless attributes were asked for.
  std::vector<Vec3f> velocities;     ///< m/s
  std::vector<float> thickness;      ///< m of liquid under the vertex, up to 8 spacings
  std::vector<float> concentration;  ///< the share of the first material
  std::vector<float> clot;           ///< 0 for fresh blood, and 1 for a clot

  double area() const;    ///< m2, of the wetted part too
  double volume() const;  ///< m3
};

}  // namespace cruor
