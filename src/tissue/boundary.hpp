#pragma once

#include "tissue/seams.hpp"

namespace cruor::tissue {

/// The weights of a triangle's corners at its nearest point to `point`.
Vec3f nearest_weights(Vec3f a, Vec3f b, Vec3f c, Vec3f point);

/// A point at rest and the voxel that carries it.
struct Anchor {
  Vec3f rest{};
  int voxel = -1;
};

/// The surface, by dual contouring (Ju et al. 2002). Each face is a quadrilateral, and each cube of
/// eight voxel centres has a vertex for each group that links join in it. So every edge is met by
/// one that runs the other way, whatever has been cut.
class Boundary {
 public:
  explicit Boundary(const Lattice& lattice) : first_vertex_(lattice.size(), -1) {}

  /// Catches up with the voxels that have changed, after the elements have.
  void follow(Voxels& grid, const Elements& body);
  /// Moves the vertices to where the elements are now.
  void deform(const Voxels& grid, const Elements& body);

  void exchange(const Archive& archive, Voxels& grid);

  const TissueSurface& surface() const { return surface_; }
  /// These are indexed as the surface's vertices.
  const std::vector<Anchor>& anchors() const { return anchors_; }
  const std::vector<Vec3f>& positions() const { return positions_; }

  Vec3f rest_normal(std::size_t vertex) const { return normals_[vertex]; }

  /// The point of a triangle with these weights.
  Anchor anchor_on(std::size_t triangle, Vec3f weights) const;
  /// The surface's nearest point to `point`, and its normal at rest. There must be a surface.
  Anchor nearest(Vec3f point, Vec3f& normal) const;

 private:
  struct Vertex {
    Anchor anchor;
    int next = -1;  ///< in the same cube
    std::uint32_t id = 0;
    SurfaceTag tag;
    Vec3f normal{};
  };

  void add_vertex(Voxels& grid, int cube, const std::array<int, 8>& groups, int group);
  void choose_diagonal(Face& face) const;
  void publish(const Voxels& grid);

  std::vector<int> first_vertex_;  ///< of the cube whose lowest voxel this is
  Pool<Vertex> vertices_;
  Seams seams_;
  TissueSurface surface_;
  std::vector<Anchor> anchors_;
  std::vector<Vec3f> positions_, normals_;
  std::vector<int> cubes_, touched_faces_;
  std::vector<std::uint32_t> published_;
};

}  // namespace cruor::tissue
