#include "world/deformable.hpp"

#include <tuple>

#include "state/archive.hpp"

namespace cruor {

Deformable::Deformable(const Layout& layout, Simulation& simulation, int solid)
    : layout_(layout),
      simulation_(simulation),
      solid_(solid),
      sheet_(layout.origin, layout.solids[solid].collider()),
      memory_(simulation.backend()) {
  // A tissue's surface is given once it has been meshed.
  if (layout.definition.solids[solid].of_tissue) return;
  const TriangleMesh& mesh = *std::get<Mesh>(layout.definition.solids[solid].shape).surface;
  replace(mesh, mesh.vertices, mesh.vertices, 1);
}

void Deformable::move(std::span<const Vec3d> to, double seconds) {
  sheet_.move(done(), to);
  send(seconds, false);
}

void Deformable::replace(const TriangleMesh& mesh, std::span<const Vec3d> rest,
                         std::span<const Vec3d> to, double seconds) {
  sheet_.replace(mesh.triangles, rest, mesh.vertices, to);
  make_room();
  upload(simulation_.backend(), faces_, sheet_.faces());
  ++version_;
  send(seconds, true);
}

void Deformable::replace(const TriangleMesh& mesh) {
  const float share = done(), hair = collider().hair();
  std::vector<Vec3d> rest(mesh.vertices.size());
  for (std::size_t k = 0; k < rest.size(); ++k) {
    const Vec3f point = layout_.place(mesh.vertices[k]);
    const bool is_kept = k < sheet_.tracks().size() &&
                         length_squared(sheet_.tracks()[k].at(share) - point) < square(hair);
    rest[k] =
        layout_.origin + cast<double>(is_kept ? sheet_.rest(k) : sheet_.to_rest(point, share));
  }
  replace(mesh, rest, mesh.vertices, 1);
}

void Deformable::make_room() {
  const std::size_t faces = sheet_.faces().size(), vertices = sheet_.tracks().size();
  if (faces < face_room_ && vertices < vertex_room_) return;
  // The old arrays serve until the new are all there, which may fail.
  Arena memory(simulation_.backend());
  const std::size_t face_room = max(face_room_, faces * 3 / 2 + 1);
  const std::size_t vertex_room = max(vertex_room_, vertices * 3 / 2 + 1);
  std::tie(nodes_, faces_, tracks_, deformation_.impulses) =
      std::tuple(memory.make<BvhNode>(face_room), memory.make<Bvh::Face>(face_room),
                 memory.make<Bvh::Track>(vertex_room), memory.make<std::uint64_t>(3 * vertex_room));
  memory_ = std::move(memory);
  face_room_ = face_room;
  vertex_room_ = vertex_room;
}

void Deformable::exchange(const Archive& archive) {
  if (archive.is_missing()) return;
  Backend& backend = simulation_.backend();
  bool renewed =
      download(backend, &simulation_.state().solids[solid_], 1).front().deformation.renewed;
  std::vector<std::uint64_t> impulses =
      download(backend, deformation_.impulses, 3 * sheet_.tracks().size());
  sheet_.exchange(archive);
  archive.value("start", deformation_.start)
      .value("seconds", deformation_.seconds)
      .value("renewed", renewed)
      .value("changes", changes_)
      .value("version", version_)
      .values("impulses", impulses);
  if (!archive.is_reading()) return;
  archive.require(deformation_.seconds > 0 && changes_ > 0 && version_ > 0, "seconds");
  archive.require(impulses.size() == 3 * sheet_.tracks().size(), "impulses");
  make_room();
  upload(backend, faces_, sheet_.faces());
  simulation_.set(&simulation_.state().solids[solid_].deformation.renewed, false);
  send_move(renewed);
  upload(backend, deformation_.impulses, impulses);
}

void Deformable::send(double seconds, bool renewed) {
  deformation_.start = simulation_.control().time;
  deformation_.seconds = seconds;
  send_move(renewed);
  ++changes_;
}

void Deformable::send_move(bool renewed) {
  Backend& backend = simulation_.backend();
  upload(backend, nodes_, sheet_.nodes());
  upload(backend, tracks_, sheet_.tracks());
  no_impulses_.resize(3 * sheet_.tracks().size());
  upload(backend, deformation_.impulses, no_impulses_);

  Solid* const held = &simulation_.state().solids[solid_];
  Solid solid = download(backend, held, 1).front();
  deformation_.top_speed = static_cast<float>(sheet_.longest_shift() / deformation_.seconds);
  deformation_.renewed = renewed || solid.deformation.renewed;
  solid.deformation = deformation_;
  solid.shape = collider();
  solid.shape.mesh = {nodes_, nullptr, faces_, tracks_};
  solid.next_shape = solid.shape;
  solid.bounds = sheet_.bounds();
  simulation_.set(held, solid);
}

std::vector<Vec3d> Deformable::forces() const {
  std::vector<Vec3d> forces(sheet_.tracks().size());
  const double seconds = simulation_.control().time - deformation_.start;
  if (seconds <= 0) return forces;
  const double scale = layout_.particle_volume() / Totals::impulse_unit / seconds;
  const std::vector<std::uint64_t> impulses =
      download(simulation_.backend(), deformation_.impulses, 3 * forces.size());
  for (std::size_t k = 0; k < forces.size(); ++k) {
    for (int axis = 0; axis < 3; ++axis)
      forces[k][axis] =
          scale * static_cast<double>(static_cast<std::int64_t>(impulses[3 * k + axis]));
  }
  return forces;
}

}  // namespace cruor
