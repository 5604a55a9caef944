#pragma once

#include <cstdint>

#include "tissue/lattice.hpp"
#include "tissue/readings.hpp"

namespace cruor {
class Archive;
}

namespace cruor::tissue {

struct Voxel {
  float volume = 0;  ///< 0 where there is no tissue
  int element = -1;
  int first_face = -1;
  std::uint8_t links = 0;  ///< a bit for each direction in which it is joined to its neighbour
  std::uint8_t region = 0;
  bool held = false;

  bool present() const { return volume > 0; }
  bool linked(int direction) const { return has_bit(links, direction); }
};

/// Where the surface crosses the way from a voxel to a neighbour that it is not joined to.
struct Face {
  int voxel = -1;
  int next = -1;  ///< of the same voxel
  int direction = 0;
  float reach = 0;            ///< as a share of the way
  Vec3f normal{};             ///< at rest
  std::uint64_t exposed = 0;  ///< the edit that made it; 0 for the given shape
  std::array<int, 4> vertices{};
  bool odd_diagonal = false;  ///< whether its two triangles meet from vertex 1 to 3

  bool cut() const { return exposed != 0; }
};

/// The tissue's shape at rest, as linked voxels (Dick, Georgii and Westermann 2011). Every edit is
/// made here. Elements and surface follow from the list of what changed.
class Voxels {
 public:
  Voxels(const Lattice& grid, std::size_t regions);

  Lattice lattice;
  std::vector<Voxel> voxels;
  Pool<Face> faces;
  std::vector<RegionVolumes> volumes;
  std::vector<int> changed;  ///< since the last edit was finished
  std::uint64_t edit = 0;    ///< the number of the one under way

  const Voxel& operator[](int voxel) const { return voxels[voxel]; }

  void exchange(const Archive& archive);

  /// -1 if it has none in that direction.
  int face_of(int voxel, int direction) const;
  Vec3f point_of(const Face& face) const {
    return lattice.center(face.voxel) + face.reach * lattice.link(face.direction);
  }

  /// Ends the voxel at a surface, unless it already ends nearer. A link has two ends to expose.
  void expose(int voxel, int direction, float reach, Vec3f normal);

  /// Takes a voxel away and books its volume. The caller exposes or removes what it was joined to.
  void remove(int voxel, double RegionVolumes::*entry);

  /// For each of the cube of eight from `lowest`, the first that it is joined to within the cube,
  /// or -1 if it is absent.
  std::array<int, 8> groups_in_cube(int lowest) const;

  /// The voxel that is present, nearest to a point at rest, within `radius` of it, and that
  /// `accept(center)` takes; or -1.
  template <class Accept>
  int nearest(Vec3f point, float radius, Accept accept) const {
    int found = -1;
    float least = square(radius);
    lattice.for_each_in(point - splat(radius), point + splat(radius), [&](int voxel) {
      if (!voxels[voxel].present()) return;
      const Vec3f center = lattice.center(voxel);
      if (length_squared(center - point) >= least || !accept(center)) return;
      least = length_squared(center - point);
      found = voxel;
    });
    return found;
  }
};

}  // namespace cruor::tissue
