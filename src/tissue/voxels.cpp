#include "tissue/voxels.hpp"

namespace cruor::tissue {

Voxels::Voxels(const Lattice& grid, std::size_t regions)
    : lattice(grid), voxels(grid.size()), volumes(regions) {}

int Voxels::face_of(int voxel, int direction) const {
  int face = voxels[voxel].first_face;
  while (face >= 0 && faces[face].direction != direction) face = faces[face].next;
  return face;
}

void Voxels::expose(int voxel, int direction, float reach, Vec3f normal) {
  // A face through the centre itself would leave triangles with no area.
  constexpr float margin = 0.01F;
  reach = clamp(reach, margin, 1 - margin);
  Voxel& own = voxels[voxel];
  int face = face_of(voxel, direction);
  if (face < 0) {
    face = own.first_face = faces.add({voxel, own.first_face, direction});
    own.links &= ~(1U << direction);
  } else if (reach > faces[face].reach - margin) {
    return;
  }
  faces[face].reach = reach;
  faces[face].normal = dot(normal, lattice.link(direction)) < 0 ? -normal : normal;
  faces[face].exposed = edit;
  changed.push_back(voxel);
}

void Voxels::remove(int voxel, double RegionVolumes::*entry) {
  Voxel& own = voxels[voxel];
  RegionVolumes& ledger = volumes[own.region];
  ledger.*entry += own.volume;
  ledger.left = max(0.0, ledger.left - own.volume);
  // In an order that does not depend on when each was made, which is not saved.
  std::array<int, 6> own_faces{};
  for (int direction = 0; direction < 6; ++direction)
    own_faces[direction] = face_of(voxel, direction);
  for (const int face : own_faces) {
    if (face >= 0) faces.release(face);
  }
  own.first_face = -1;
  own.volume = 0;
  own.links = 0;
  changed.push_back(voxel);
}

std::array<int, 8> Voxels::groups_in_cube(int lowest) const {
  std::array<int, 8> groups{0, 1, 2, 3, 4, 5, 6, 7};
  int present = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Voxel& own = voxels[lowest + lattice.offset(corner)];
    present |= own.present() ? 1 << corner : 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (!has_bit(corner, axis) && own.linked(direction_along(axis, true))) {
        unite(groups, corner, corner | 1 << axis);
      }
    }
  }
  for (int corner = 0; corner < 8; ++corner) {
    groups[corner] = has_bit(present, corner) ? root_of(groups, corner) : -1;
  }
  return groups;
}

}  // namespace cruor::tissue
