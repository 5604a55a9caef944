#pragma once

#include <span>
#include <vector>

#include "geometry/pliant_sheet.hpp"
#include "world/simulation.hpp"

namespace cruor {

/// A solid whose mesh changes: the host's copy, and the back end's. A change writes only to arrays
/// that the solid points to, so the steps stay bound as they are. Its input has been checked.
class Deformable {
 public:
  /// Both must outlive it.
  Deformable(const Layout& layout, Simulation& simulation, int solid);

  /// Starts to take each vertex straight to a new place, which it reaches in `seconds`.
  void move(std::span<const Vec3d> to, double seconds);

  /// Takes new triangles at once, and starts such a move with them.
  void replace(const TriangleMesh& mesh, std::span<const Vec3d> rest, std::span<const Vec3d> to,
               double seconds);

  /// The same with no move. Each vertex takes its rest from the nearest point of the old surface.
  void replace(const TriangleMesh& mesh);

  void exchange(const Archive& archive);

  /// Gives it a later version than another has, whose triangles a host may still hold.
  void outdate(const Deformable& other) { version_ = max(version_, other.version_) + 1; }

  const PliantSheet& sheet() const { return sheet_; }
  float done() const { return deformation_.share_at(simulation_.control().time); }
  Collider collider() const {
    return sheet_.collider(done());
  }  ///< as it is now, in the host's memory

  /// N on each vertex from the liquid: the mean since the last change.
  std::vector<Vec3d> forces() const;

  std::uint64_t changes() const { return changes_; }
  std::uint64_t version() const { return version_; }  ///< of the triangles
  std::size_t memory() const { return memory_.bytes(); }

 private:
  void make_room();
  void send(double seconds, bool renewed);
  void send_move(bool renewed);

  const Layout& layout_;
  Simulation& simulation_;
  int solid_;
  PliantSheet sheet_;
  Deformation deformation_;
  std::uint64_t changes_ = 0, version_ = 0;

  Arena memory_;
  std::size_t face_room_ = 0, vertex_room_ = 0;
  BvhNode* nodes_ = nullptr;
  Bvh::Face* faces_ = nullptr;
  Bvh::Track* tracks_ = nullptr;
  std::vector<std::uint64_t> no_impulses_;
};

}  // namespace cruor
