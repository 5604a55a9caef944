// What lasts of a tissue. It is read into one that is as it was made, which gives all that the
// shape and the materials decide. Indices are saved, as they set the order of sums; whatever
// follows from them is worked out again, and so cannot disagree with them.

#include <bit>
#include <utility>

#include "state/archive.hpp"
#include "tissue/parts.hpp"

namespace cruor {
namespace tissue {
namespace {

template <class Entry, class IsUsed>
void exchange_released(const Archive& archive, Pool<Entry>& pool, IsUsed is_used) {
  archive.values("released", pool.released);
  if (!archive.is_reading()) return;
  std::vector<int> listed = pool.released, unused;
  std::sort(listed.begin(), listed.end());
  for (int index = 0; index < pool.size(); ++index) {
    if (!is_used(pool[index])) unused.push_back(index);
  }
  archive.require(listed == unused, "released");
  for (const int index : unused) pool[index] = Entry{};
}

bool holds(const Voxels& grid, int voxel) {
  return voxel >= 0 && voxel < grid.lattice.size() && grid[voxel].present();
}

}  // namespace

void Voxels::exchange(const Archive& archive) {
  Vec3<int> counts = lattice.counts;
  archive.value("counts", counts).value("edit", edit);
  archive.require(length_squared(cast<double>(counts) - cast<double>(lattice.counts)) == 0,
                  "counts");
  archive.require(edit > 0, "edit");
  const std::size_t regions = volumes.size();
  archive.table("volumes", volumes)("initial", &RegionVolumes::initial)(
      "left", &RegionVolumes::left)("removed", &RegionVolumes::removed)("lost",
                                                                        &RegionVolumes::lost);
  archive.require(volumes.size() == regions, "volumes");
  std::vector<std::uint8_t> present(voxels.size());
  for (std::size_t k = 0; k < voxels.size(); ++k) present[k] = voxels[k].present() ? 1 : 0;
  archive.same_values("present", present);
  archive.table("faces", faces.entries)("voxel", &Face::voxel)("direction", &Face::direction)(
      "reach", &Face::reach)("normal", &Face::normal)("exposed", &Face::exposed);
  exchange_released(archive["faces"], faces, [](const Face& face) { return face.voxel >= 0; });
  if (!archive.is_reading()) return;

  for (std::size_t k = 0; k < voxels.size(); ++k) {
    if (present[k] == 0) voxels[k].volume = 0;
    voxels[k].links = voxels[k].present() ? 63 : 0;
    voxels[k].first_face = -1;
  }
  for (int index = 0; index < faces.size(); ++index) {
    Face& face = faces[index];
    if (face.voxel < 0) continue;
    archive.require(holds(*this, face.voxel) && face.direction >= 0 && face.direction < 6 &&
                        voxels[face.voxel].linked(face.direction) && abs(face.reach) <= 1 &&
                        length(face.normal) < 2,
                    "faces");
    face.next = std::exchange(voxels[face.voxel].first_face, index);
    voxels[face.voxel].links &= ~(1U << face.direction);
  }
  for (int voxel = 0; voxel < lattice.size(); ++voxel) {
    for (int direction = 0; direction < 6; ++direction) {
      if (!voxels[voxel].linked(direction)) continue;
      archive.require(voxels[voxel + lattice.stride(direction)].linked(opposite(direction)),
                      "links");
    }
  }
}

/// A node descends from the one that was at the same corner of the same voxel's element.
void Elements::exchange(const Archive& archive, Voxels& grid) {
  const Pool<Element> first_elements = archive.is_reading() ? elements : Pool<Element>{};
  const Pool<Node> first_nodes = archive.is_reading() ? nodes : Pool<Node>{};
  archive.table("elements", elements.entries)("cell", &Element::cell)("voxels", &Element::voxels)(
      "nodes", &Element::nodes)("rotation", &Element::rotation);
  exchange_released(archive["elements"], elements,
                    [](const Element& own) { return own.cell >= 0; });
  archive.values<Vec3f>("displacement", displacement)
      .values<Vec3f>("velocity", velocity)
      .values<Vec3f>("before", before);
  if (archive.is_reading()) {
    archive.require(velocity.size() == displacement.size() && before.size() == velocity.size(),
                    "velocity");
    nodes.entries.assign(displacement.size(), Node{});
    std::vector<int> first_of(grid.voxels.size());
    for (std::size_t k = 0; k < first_of.size(); ++k)
      first_of[k] = std::exchange(grid.voxels[k].element, -1);
    for (int index = 0; index < elements.size(); ++index) {
      if (elements[index].cell < 0) continue;
      const Element& first = first_elements[first_of[claim_voxels(archive, grid, index)]];
      for (int corner = 0; corner < 8; ++corner) {
        const int node = elements[index].nodes[corner];
        const Node& ancestor = first_nodes[first.nodes[corner]];
        archive.require(node >= 0 && node < nodes.size() &&
                            (nodes[node].site < 0 || nodes[node].site == ancestor.site),
                        "nodes");
        nodes[node] = ancestor;
      }
    }
    for (const Voxel& voxel : grid.voxels)
      archive.require(voxel.present() == (voxel.element >= 0), "elements");
  }
  exchange_released(archive["nodes"], nodes, [](const Node& node) { return node.site >= 0; });
}

int Elements::claim_voxels(const Archive& archive, Voxels& grid, int index) {
  Element& element = elements[index];
  const Lattice& lattice = grid.lattice;
  archive.require(element.cell < lattice.size() && element.cell == lattice.cell_of(element.cell) &&
                      element.voxels > 0 && element.voxels < 256,
                  "elements");
  const int first = std::countr_zero(static_cast<unsigned>(element.voxels));
  archive.require(holds(grid, element.cell + lattice.offset(first)), "elements");
  const std::array<int, 8> groups = grid.groups_in_cube(element.cell);
  for (int corner = 0; corner < 8; ++corner) {
    archive.require(has_bit(element.voxels, corner) == (groups[corner] == first), "elements");
    if (groups[corner] != first) continue;
    archive.require(
        std::exchange(grid.voxels[element.cell + lattice.offset(corner)].element, index) < 0,
        "elements");
  }
  element.low = lattice.low_corner(element.cell);
  weigh(grid, element);
  return element.cell + lattice.offset(first);
}

void Boundary::exchange(const Archive& archive, Voxels& grid) {
  std::vector<int> ids;
  ids.reserve(vertices_.entries.size());
  for (const Vertex& vertex : vertices_.entries)
    ids.push_back(vertex.anchor.voxel < 0 ? -1 : static_cast<int>(vertex.id));
  archive.values("ids", ids);
  if (archive.is_reading()) {
    std::vector<int> order(ids.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int index) { return ids[index]; });
    std::ranges::fill(first_vertex_, -1);
    vertices_.entries.assign(ids.size(), Vertex{});
    for (Face& face : grid.faces.entries) face.vertices.fill(-1);
    for (int last = -1; const int index : order) {
      if (ids[index] < 0) continue;
      const int cube = ids[index] / 8, group = ids[index] % 8;
      archive.require(std::exchange(last, ids[index]) < ids[index] &&
                          cube + grid.lattice.offset(7) < grid.lattice.size(),
                      "ids");
      vertices_.released = {index};
      add_vertex(grid, cube, grid.groups_in_cube(cube), group);
      archive.require(vertices_.released.empty(), "ids");
    }
    for (Face& face : grid.faces.entries) {
      if (face.voxel < 0) continue;
      archive.require(std::ranges::min(face.vertices) >= 0, "ids");
      choose_diagonal(face);
    }
  }
  exchange_released(archive, vertices_, [](const Vertex& own) { return own.anchor.voxel >= 0; });
}

void Vasculature::exchange(const Archive& archive, const Voxels& grid) {
  archive.value("openings", openings_);
  archive.table("runs", runs_)("vessel", &Run::vessel)("front", &Run::front, &Opening::id)(
      "front_normal", &Run::front, &Opening::normal)("back", &Run::back, &Opening::id)(
      "back_normal", &Run::back, &Opening::normal);
  for (int k = 0; Run & run : runs_) {
    archive["beads"].table(std::to_string(k++), run.beads)("rest", &Anchor::rest)("voxel",
                                                                                  &Anchor::voxel);
    archive.require(run.vessel >= 0 && run.vessel < std::ssize(vessels_) && run.beads.size() >= 2,
                    "runs");
    for (const Anchor& bead : run.beads) archive.require(holds(grid, bead.voxel), "beads");
  }
}

void Aspirator::exchange(const Archive& archive) { archive.value("credit", credit_); }

void Contacts::exchange(const Archive& archive) {
  archive.table("grips", grips_)("key", &Grip::key)("squash", &Grip::squash)("stretch",
                                                                             &Grip::stretch);
}

void Obstacle::exchange(const Archive& archive) {
  archive.value("from", from_).value("to", to_).value("goal", goal_).value("moved", moved_);
  archive.value("force", reaction.force).value("torque", reaction.torque);
}

}  // namespace tissue

void SoftTissue::exchange(const Archive& archive) {
  Parts& parts = *parts_;
  parts.grid.exchange(archive["voxels"]);
  parts.body.exchange(archive["body"], parts.grid);
  parts.boundary.exchange(archive["boundary"], parts.grid);
  parts.vasculature.exchange(archive["vessels"], parts.grid);
  parts.aspirator.exchange(archive["aspirator"]);
  parts.contacts.exchange(archive["contacts"]);
  if (archive.is_reading()) {
    --parts.grid.edit;
    parts.finish_edit();
  }
  archive["sleep"]
      .value("asleep", parts.asleep)
      .value("still_for", parts.still_for)
      .value("calm_for", parts.calm_for)
      .value("still_steps", parts.still_steps)
      .same_values<float>("calm", parts.calm)
      .values<float>("loads", parts.loads_asleep)
      .require(!parts.asleep || parts.loads_asleep.size() == parts.calm.size(), "loads");
}

void SoftTissue::exchange_obstacle(const Archive& archive, int obstacle) {
  parts_->obstacles.at(obstacle).exchange(archive);
}

}  // namespace cruor
