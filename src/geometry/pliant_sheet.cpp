#include "geometry/pliant_sheet.hpp"

#include <bit>

#include "math/random.hpp"
#include "state/archive.hpp"

namespace cruor {
namespace {

/// Gives `vector` the bearing from one triangle that it has from another.
Vec3f carry(Vec3f vector, const Triangle& from, const Triangle& to) {
  if (length_squared(from.normal) == 0 || length_squared(to.normal) == 0) return vector;
  const Vec3f edge = unit(from.b - from.a), new_edge = unit(to.b - to.a);
  return dot(vector, from.normal) * to.normal + dot(vector, edge) * new_edge +
         dot(vector, cross(from.normal, edge)) * cross(to.normal, new_edge);
}

}  // namespace

void PliantSheet::replace(std::span<const Corners> triangles, std::span<const Vec3d> rest,
                          std::span<const Vec3d> from, std::span<const Vec3d> to) {
  faces_.resize(triangles.size());
  for (std::size_t k = 0; k < triangles.size(); ++k)
    faces_[k] = {triangles[k][0], triangles[k][1], triangles[k][2]};
  tracks_.resize(from.size());
  rests_.resize(from.size());
  for (std::size_t k = 0; k < from.size(); ++k) {
    tracks_[k] = {place(from[k]), place(to[k]) - place(from[k])};
    rests_[k] = {place(rest[k]), {}};
  }
  has_rest_tree_ = false;
  find_closure();
  travel_ = measure_move();
  fit(tree_, tracks_, true);
}

void PliantSheet::move(float done, std::span<const Vec3d> to) {
  for (std::size_t k = 0; k < tracks_.size(); ++k) {
    const Vec3f from = tracks_[k].at(done);
    tracks_[k] = {from, place(to[k]) - from};
  }
  // Triangles that were grouped as neighbours may no longer be.
  travel_ += measure_move();
  const bool regroup = travel_ > largest(bounds().size());
  if (regroup) travel_ = 0;
  fit(tree_, tracks_, regroup);
}

void PliantSheet::exchange(const Archive& archive) {
  archive.values<std::uint32_t>("faces", faces_)
      .values<Vec3f>("tracks", tracks_)
      .values<Vec3f>("rests", rests_)
      .value("closed", closed_)
      .value("facing", facing_)
      .value("travel", travel_);
  tree_.exchange(archive, faces_.size());
  if (!archive.is_reading()) return;
  archive.require(rests_.size() == tracks_.size() && faces_.size() <= RefitTree::most_items,
                  "rests");
  for (const auto [a, b, c] : faces_) archive.require(max(a, max(b, c)) < tracks_.size(), "faces");
  has_rest_tree_ = false;
  measure_move();
  fit(tree_, tracks_, false);
}

float PliantSheet::measure_move() {
  float longest = 0;
  for (const Bvh::Track& track : tracks_) longest = max(longest, length_squared(track.shift));
  return longest_shift_ = sqrt(longest);
}

void PliantSheet::fit(RefitTree& tree, const std::vector<Bvh::Track>& tracks, bool regroup) const {
  vertex_boxes_.resize(tracks.size());
  for (std::size_t k = 0; k < tracks.size(); ++k)
    vertex_boxes_[k] = RefitTree::Box::around(tracks[k].from, tracks[k].at(1));
  tree.fit(faces_.size(), regroup, [&](std::size_t k) {
    return vertex_boxes_[faces_[k].a] | vertex_boxes_[faces_[k].b] | vertex_boxes_[faces_[k].c];
  });
}

/// In a closed mesh each edge is met an even number of times, and if it is wound one way, as often
/// in each direction. Sums of hashes find both with no sorting. They hash places, so vertices need
/// not be shared.
void PliantSheet::find_closure() {
  hashes_.resize(tracks_.size());
  for (std::size_t k = 0; k < tracks_.size(); ++k) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(tracks_[k].from + Vec3f{});
    const std::uint64_t hash =
        scramble(scramble(std::uint64_t{bits[0]} << 32U | bits[1]) + bits[2]);
    hashes_[k] = std::bit_cast<std::array<std::uint32_t, 2>>(hash);
  }
  std::uint64_t unpaired = 0, unopposed = 0;
  double volume = 0;
  const auto add_edge = [&](std::uint32_t from, std::uint32_t to) {
    const std::uint64_t forth = std::uint64_t{hashes_[from][0]} * hashes_[to][1];
    const std::uint64_t back = std::uint64_t{hashes_[to][0]} * hashes_[from][1];
    unpaired ^= forth ^ back;
    unopposed += forth - back;
  };
  for (const auto [a, b, c] : faces_) {
    add_edge(a, b);
    add_edge(b, c);
    add_edge(c, a);
    const Vec3f corner = tracks_[a].from;
    volume +=
        dot(corner - tracks_[0].from, cross(tracks_[b].from - corner, tracks_[c].from - corner));
  }
  closed_ = unpaired == 0;
  facing_ = !closed_ || unopposed != 0 ? 0.0F : (volume < 0) != hollow_ ? -1.0F : 1.0F;
}

Bvh PliantSheet::moving(float done) const {
  return {tree_.nodes().data(), nullptr, faces_.data(), tracks_.data(), done};
}

Bvh PliantSheet::resting() const {
  return {rest_tree_.nodes().data(), nullptr, faces_.data(), rests_.data()};
}

Collider PliantSheet::collider(float done) const {
  return {{}, moving(done), hollow_, closed_, skin_, facing_};
}

PliantSheet::Anchor PliantSheet::anchor(Vec3f rest, Vec3f normal, float reach) const {
  if (!has_rest_tree_) fit(rest_tree_, rests_, true);
  has_rest_tree_ = true;
  const Bvh mesh = resting();
  const int face = mesh.nearest(rest, reach, [&](const Triangle& triangle) {
    return facing_ * dot(triangle.normal, normal) >= 0;
  });
  return face < 0 ? Anchor{} : Anchor{face, mesh.triangle(face).weights_at(rest)};
}

Vec3f PliantSheet::position(const Anchor& anchor, float done) const {
  return moving(done).triangle(anchor.face).at(anchor.weights);
}

Vec3f PliantSheet::rest_position(const Anchor& anchor) const {
  return resting().triangle(anchor.face).at(anchor.weights);
}

Vec3f PliantSheet::turned(int face, float done, Vec3f at_rest) const {
  return carry(at_rest, resting().triangle(face), moving(done).triangle(face));
}

Vec3f PliantSheet::turned_back(int face, float done, Vec3f now) const {
  return carry(now, moving(done).triangle(face), resting().triangle(face));
}

Vec3f PliantSheet::to_rest(Vec3f point, float done) const {
  const Bvh mesh = moving(done);
  const int face = mesh.nearest(point);
  if (face < 0) return point;
  const Triangle triangle = mesh.triangle(face);
  return rest_position({face, triangle.weights_at(point)}) +
         turned_back(face, done, triangle.offset_to(point));
}

}  // namespace cruor
