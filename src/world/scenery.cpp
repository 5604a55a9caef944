#include "world/scenery.hpp"

#include <algorithm>
#include <utility>

#include "state/archive.hpp"

namespace cruor {

Scenery::Scenery(const Layout& layout, Simulation& simulation)
    : layout_(layout), simulation_(simulation) {
  for (int s = 0; const SolidDefinition& solid : layout.definition.solids) {
    if (solid.deformable) deformables_.try_emplace(s, layout, simulation, s);
    if (!solid.sequence.empty()) players_[s] = {};
    ++s;
  }
}

double Scenery::play() {
  const double time = simulation_.control().time;
  double first_end = huge;
  for (auto& [solid, player] : players_) {
    const SolidDefinition& definition = layout_.definition.solids[solid];
    Deformable& own = deformables_.at(solid);
    for (; player.key < definition.sequence.size(); ++player.key, player.under_way = false) {
      const MeshKey& key = definition.sequence[player.key];
      const TriangleMesh& mesh = *key.mesh.surface;
      const TriangleMesh& before = *(player.key > 0 ? definition.sequence[player.key - 1].mesh
                                                    : std::get<Mesh>(definition.shape))
                                        .surface;
      const bool moves = mesh.vertices.size() == before.vertices.size();
      // A solid that is added late has missed some of its moves.
      const bool is_late = !player.under_way && time >= key.time && time > 0;
      if (!std::exchange(player.under_way, true) && moves && !is_late)
        own.move(mesh.vertices, key.time - time);
      if (!has_come(key.time, time)) {
        first_end = min(first_end, key.time);
        break;
      }
      if (!moves || is_late || mesh.triangles != before.triangles) own.replace(mesh);
    }
  }
  return first_end;
}

void Scenery::exchange(const Archive& solids) {
  for (auto& [solid, own] : deformables_) {
    const SolidDefinition& definition = layout_.definition.solids[solid];
    const Archive archive = solids[definition.name]["form"];
    own.exchange(archive["mesh"]);
    bool is_playing = players_.contains(solid);
    archive.value("is_playing", is_playing);
    if (!is_playing) {
      drop_sequence(solid);
      continue;
    }
    Player& player = players_[solid];
    archive.value("key", player.key).value("under_way", player.under_way);
    if (player.key >= definition.sequence.size()) continue;
    const Mesh& reached = player.key > 0 ? definition.sequence[player.key - 1].mesh
                                         : std::get<Mesh>(definition.shape);
    archive.require(own.sheet().tracks().size() == reached.surface->vertices.size(), "key");
  }
}

bool Scenery::has_changed() const {
  return std::ranges::any_of(deformables_,
                             [](const auto& own) { return own.second.changes() > 1; });
}

void Scenery::outdate(const Scenery& earlier) {
  for (auto& [solid, own] : deformables_) {
    const int index = earlier.layout_.solid_index(layout_.definition.solids[solid].name);
    if (const Deformable* old = earlier.deformable(index)) own.outdate(*old);
  }
}

Deformable* Scenery::deformable(int solid) {
  const auto found = deformables_.find(solid);
  return found == deformables_.end() ? nullptr : &found->second;
}

const Deformable* Scenery::deformable(int solid) const {
  const auto found = deformables_.find(solid);
  return found == deformables_.end() ? nullptr : &found->second;
}

Collider Scenery::collider(int solid) const {
  const Deformable* own = deformable(solid);
  return own ? own->collider() : layout_.solids[solid].collider();
}

Wall Scenery::nearest(int solid, Vec3f point, float reach) const {
  const Deformable* own = deformable(solid);
  const Pose<float> now = pose(solid);
  const Vec3f local = now.to_local(point);
  const Bounds<float>& bounds = own ? own->sheet().bounds() : layout_.solids[solid].bounds();
  if (bounds.distance_squared(local) > square(reach)) return {{0, 1, 0}, huge};
  Wall wall = nearest_wall(collider(solid), local);
  wall.normal = now.rotation(wall.normal);
  return wall;
}

Vec3f Scenery::to_rest(int solid, Vec3f point) const {
  const Deformable* own = deformable(solid);
  return own ? own->sheet().to_rest(point, own->done()) : pose(solid).to_local(point);
}

std::optional<Vec3f> Scenery::surface_at_rest(int solid, Vec3f point, float reach) const {
  if (const Deformable* own = deformable(solid)) {
    const PliantSheet::Anchor anchor = own->sheet().anchor(point, {}, reach);
    return anchor.face < 0 ? std::nullopt : std::optional(own->sheet().rest_position(anchor));
  }
  const Wall wall = layout_.solids[solid].nearest(point);
  return abs(wall.distance) < reach ? std::optional(point - wall.distance * wall.normal)
                                    : std::nullopt;
}

std::size_t Scenery::memory() const {
  std::size_t bytes = 0;
  for (const auto& [solid, own] : deformables_) bytes += own.memory();
  return bytes;
}

}  // namespace cruor
