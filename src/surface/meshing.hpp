#pragma once

#include <cstdint>

#include "physics/arrays.hpp"
#include "physics/elements.hpp"
#include "surface/lattice.hpp"

// All that a pass of surface extraction can see. Every pointer is into a back end's memory.
// Lengths are in spacings, but for those of the cloud and the finished vertices.
namespace cruor {

/// A pass writes how many items each entry makes, and a scan turns that into the first one's index.
using Offset = std::int64_t;

enum class Role : std::uint8_t { absent, present, leading };

/// The particles to wrap, in metres.
struct Cloud {
  const Record* position;
  const Record* velocity;        ///< and a distance that no solid is nearer than; may be null
  const std::uint8_t* material;  ///< if null, all are of the leading material
  const Role* roles;             ///< for each value of `material`
  int count;
  float spacing;
  Bounds<float> bounds;  ///< particles outside are left out
  Period period;         ///< the faces of `bounds` are walls on these axes
  List<Solid> solids;
  const Record* reserve;  ///< of velocity; this and the next may be null
  const Condition* condition;
};

/// The planes of the walls that a particle touches.
struct Mirrors {
  static constexpr int most = 3;

  struct Plane {
    Vec3f normal;
    float offset;  ///< of the plane from the origin, along the normal
    float seat;    ///< the height over it at which the surface comes to lie

    CRUOR_INLINE float height(Vec3f point) const { return dot(normal, point) - offset; }
  };

  Plane plane[most];
  int count;
};

/// A particle, or its reflection in a wall.
struct Image {
  Vec3f position;
  float weight;
  int particle;  ///< in the cloud
};

/// A symmetric matrix.
template <class Real>
struct Symmetric {
  Real xx, yy, zz, xy, xz, yz;

  CRUOR_INLINE Vec3<Real> operator()(Vec3<Real> a) const {
    return {dot<Real>({xx, xy, xz}, a), dot<Real>({xy, yy, yz}, a), dot<Real>({xz, yz, zz}, a)};
  }
};

template <class To>
CRUOR_INLINE Symmetric<To> cast(const Symmetric<float>& a) {
  return {a.xx, a.yy, a.zz, a.xy, a.xz, a.yz};
}

/// An image's part of the field: `peak` (1 - d . shape d)^3, at an offset d from it.
struct Blob {
  Symmetric<float> shape;
  float peak;
  Vec3f outward;  ///< away from the images around it, and zero among even ones
  Vec3f velocity;
  float clot;
  float leading;  ///< 1 if it is of the leading material
  float weight;
  int particle;
};

/// The images in the order of their tiles.
struct Blobs {
  static constexpr int overhang = 16;  ///< vectors read this far past the last

  CellKey* key;
  float *x, *y, *z;
  Blob* blob;
  int count;

  CRUOR_INLINE Vec3f center(int j) const { return {x[j], y[j], z[j]}; }
};

struct Tile {
  int link[27];              ///< the tiles around it and itself, or -1 where there is none
  int first_blob, end_blob;  ///< those that lie in it
  bool deep;                 ///< so far inside the liquid that nothing in it need be worked out
  NodeMask inside;
  NodeMask crossed[3];  ///< the nodes whose edge along each axis holds a vertex

  CRUOR_INLINE int beside(Vec3<int> step) const {
    return link[13 + step.x + 3 * step.y + 9 * step.z];
  }
};

struct TileField {
  float at[Lattice::nodes];
};

struct Tiles {
  CellKey* key;
  Tile* tile;
  TileField* field;
  Offset *first_vertex, *first_triangle;
  int count;
};

/// The triangles for one choice of a cube's corners inside. An edge is 3 * corner + axis.
struct CubeCase {
  static constexpr int most = 5;

  std::uint8_t count;
  std::uint8_t edge[3 * most];
};

struct Vertices {
  Vec3f *position, *normal;
  Vec3f* velocity;  ///< this and the next three are null if attributes are not wanted
  float *thickness, *concentration, *clot;
  int count;  ///< before subdivision
};

struct Triangles {
  std::uint32_t* corners;
  std::uint32_t* finer_corners;  ///< after subdivision
  int* edge;                     ///< from each corner to the next
  int count;
  int parts;  ///< that subdivision cuts an edge into
};

struct Meshing {
  /// The field is 1 in the bulk. The surface lies just under half of that, as blurring and flat
  /// triangles both shrink a drop.
  static constexpr float level = 0.48F;

  Cloud cloud;
  Lattice lattice;
  bool anisotropic;
  Mirrors* mirrors;  ///< for each particle
  Offset* offsets;   ///< for the pass at hand
  KeySort sort;
  Image* images;
  Blobs blobs;
  Tiles tiles;
  const CubeCase* cases;
  Vertices vertices;
  Triangles triangles;
};

/// In the order in which they run.
enum class MeshingPass {
  find_mirrors,
  place_images,
  order_blobs,
  count_proposals,
  propose_tiles,
  mark_tiles,
  keep_tiles,
  link_tiles,
  shape_blobs,
  sample_field,
  count_cubes,
  place_vertices,
  sound_thickness,
  join_triangles,
  name_edges,
  split_edges,
  split_triangles
};

}  // namespace cruor
