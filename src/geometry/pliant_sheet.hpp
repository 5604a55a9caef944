#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/collider.hpp"
#include "geometry/refit_tree.hpp"

namespace cruor {

class Archive;

/// A mesh that deforms, made ready for queries, in floats relative to an origin. It is in the
/// course of one straight move. Each vertex also has a place at rest, which stays with the material
/// through moves and cuts, and so names a point of the surface for good.
class PliantSheet {
 public:
  using Corners = std::array<std::uint32_t, 3>;

  /// A point of the surface, until the triangles change.
  struct Anchor {
    int face = -1;  ///< -1 if there is no such point
    Vec3f weights{};
  };

  /// It starts with no triangles. It takes its skin from `defined`, and is hollow if that is.
  PliantSheet(Vec3d origin, const Collider& defined)
      : origin_(origin), hollow_(defined.hollow), skin_(defined.skin) {}

  /// Takes new triangles, on a move from `from` to `to`. All three lists of points are as long.
  void replace(std::span<const Corners> triangles, std::span<const Vec3d> rest,
               std::span<const Vec3d> from, std::span<const Vec3d> to);

  /// Starts a new move, from where `done` of the last one leaves each vertex.
  void move(float done, std::span<const Vec3d> to);

  void exchange(const Archive& archive);

  /// As it is when a share of the move is done. It points into this sheet's memory.
  Collider collider(float done) const;

  /// The nearest point at rest, if one is within `reach`. A `normal` that is not zero tells the two
  /// faces of a cut apart.
  Anchor anchor(Vec3f rest, Vec3f normal, float reach = huge) const;
  Vec3f position(const Anchor& anchor, float done) const;
  Vec3f rest_position(const Anchor& anchor) const;
  /// Turns a vector as the triangle has turned from its rest.
  Vec3f turned(int face, float done, Vec3f at_rest) const;
  Vec3f turned_back(int face, float done, Vec3f now) const;

  /// Where a point would be at rest if it went with the nearest point of the surface.
  Vec3f to_rest(Vec3f point, float done) const;

  const std::vector<Bvh::Face>& faces() const { return faces_; }
  const std::vector<Bvh::Track>& tracks() const { return tracks_; }
  Vec3f rest(std::size_t vertex) const { return rests_[vertex].from; }
  const std::vector<BvhNode>& nodes() const { return tree_.nodes(); }
  const Bounds<float>& bounds() const { return tree_.bounds(); }  ///< of the whole move
  float longest_shift() const { return longest_shift_; }

 private:
  Vec3f place(Vec3d point) const { return cast<float>(point - origin_); }
  Bvh moving(float done) const;
  Bvh resting() const;
  void fit(RefitTree& tree, const std::vector<Bvh::Track>& tracks, bool regroup) const;
  void find_closure();
  float measure_move();

  Vec3d origin_;
  bool hollow_;
  float skin_;
  std::vector<Bvh::Face> faces_;
  std::vector<Bvh::Track> tracks_, rests_;
  RefitTree tree_;
  bool closed_ = false;
  float facing_ = 0, longest_shift_ = 0;
  float travel_ = 0;  ///< the most that a vertex can have gone since the tree was grouped
  std::vector<std::array<std::uint32_t, 2>> hashes_;

  mutable RefitTree rest_tree_;  ///< made when first wanted
  mutable bool has_rest_tree_ = false;
  mutable std::vector<RefitTree::Box> vertex_boxes_;
};

}  // namespace cruor
