#pragma once

#include "backend/scratch.hpp"
#include "surface/meshing.hpp"
#include "surface/surface_mesh.hpp"

namespace cruor {

/// Extracts surfaces from particles in a back end's memory. It keeps its arrays for the next time.
class Mesher {
 public:
  explicit Mesher(Backend& backend);

  /// How far from the origin, in metres, it can place a particle.
  static float reach(float spacing, const SurfaceOptions& options);

  /// Leaves the mesh's origin and materials to the caller. Throws InputError for bad options.
  SurfaceMesh mesh(const Cloud& cloud, const SurfaceOptions& options);

 private:
  void make_blobs();
  void make_tiles();
  void make_triangles(const SurfaceOptions& options);
  void subdivide();

  void run(MeshingPass pass, int count) { backend_.run(pass, meshing_, count); }
  int scan(Offset* offsets, int count);
  void reserve_sort(int count, int bits);

  Backend& backend_;
  Arena table_;
  Scratch particles_, offsets_, sorting_, blobs_, tiles_, vertices_, attributes_, triangles_,
      finer_;
  Meshing meshing_{};
};

}  // namespace cruor
