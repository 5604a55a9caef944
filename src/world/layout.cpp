#include "world/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/coarsen.hpp"
#include "state/archive.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

template <class Named>
int index_of(const std::vector<Named>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

/// A whole number of cells from the first fluid's corner, which lines the grid up with its lattice.
Vec3d choose_origin(const WorldDefinition& world) {
  const Bounds<double> domain{world.domain->min, world.domain->max};
  Bounds<double> liquid;
  for (const FluidDefinition& fluid : world.fluids)
    liquid.include(bounds_of(fluid.shape).clipped(domain));
  for (const SourceDefinition& source : world.sources) {
    liquid.include(source.position ? *source.position : source.path.front());
  }
  if (liquid.empty()) return domain.center();
  Vec3d origin = liquid.low;
  const double cell = 2 * world.spacing;
  for (int axis = 0; axis < 3; ++axis)
    origin[axis] += cell * std::floor(liquid.size()[axis] / (2 * cell));
  return origin;
}

Region region_of(const SolidDefinition& solid, Vec3d origin, double spacing) {
  return {solid.deformable ? solid.shape : coarsen(solid.shape, spacing), solid.hollow, origin,
          spacing};
}

const Region* ready_mesh(const Layout& earlier, const Layout& layout,
                         const SolidDefinition& solid) {
  const Mesh* mesh = std::get_if<Mesh>(&solid.shape);
  const int index = mesh ? earlier.solid_index(solid.name) : -1;
  if (index < 0 || length(earlier.origin - layout.origin) > 0 || earlier.spacing != layout.spacing)
    return nullptr;
  const SolidDefinition& old = earlier.definition.solids[index];
  const Mesh* old_mesh = std::get_if<Mesh>(&old.shape);
  return old_mesh && old_mesh->surface == mesh->surface && old.hollow == solid.hollow &&
                 old.deformable == solid.deformable
             ? &earlier.solids[index]
             : nullptr;
}

/// Solids do not repeat, so one that met only one face of a period would be felt from one side
/// only.
void check_seams(const Layout& layout, std::size_t solid) {
  const SolidDefinition& definition = layout.definition.solids[solid];
  if (definition.hollow || std::holds_alternative<Plane>(definition.shape)) return;
  const Bounds<float>& own = layout.solids[solid].bounds();
  const std::vector<Keyframe>& keys = layout.keyframes[solid];
  for (std::size_t key = 0; key < std::max<std::size_t>(keys.size(), 1); ++key) {
    const Pose<float> pose = layout.pose(solid, keys.empty() ? 0 : keys[key].time);
    Bounds<float> bounds;
    for (int k = 0; k < 8; ++k) {
      bounds.include(pose.to_world({(k & 1 ? own.high : own.low).x, (k & 2 ? own.high : own.low).y,
                                    (k & 4 ? own.high : own.low).z}));
    }
    bounds = bounds.grown(layout.spacing);
    for (int axis = 0; axis < 3 && !bounds.clipped(layout.domain).empty(); ++axis) {
      const bool at_low =
          bounds.low[axis]<layout.domain.low[axis], at_high = bounds.high[axis]> layout.domain
              .high[axis];
      if (!layout.definition.domain->periodic[axis] || at_low == at_high) continue;
      throw InputError(
          fmt::format("solids[{}]", solid),
          fmt::format("reaches one of the periodic {} faces but not the other, and solids do not "
                      "repeat; keep it a spacing clear of both, or let it span them",
                      "xyz"[axis]));
    }
  }
}

}  // namespace

std::vector<Keyframe> keyframes_of(const std::vector<MotionKey>& motion) {
  std::vector<Keyframe> keys;
  if (!motion.empty() && motion.front().time > 0) keys.push_back({});
  for (const MotionKey& key : motion) {
    keys.push_back({key.time, key.translate, key.rotate.angle * unit(key.rotate.axis)});
  }
  return keys;
}

Layout::Layout(WorldDefinition completed, std::optional<Vec3d> given_origin, const Layout* earlier)
    : definition(std::move(completed)),
      origin(given_origin ? *given_origin : choose_origin(definition)),
      spacing(static_cast<float>(definition.spacing)),
      up(cast<float>(unit(-definition.gravity))),
      domain{place(definition.domain->min), place(definition.domain->max)},
      is_driven(definition.solids.size()),
      openings_(definition.sources.size()) {
  for (const SolidDefinition& solid : definition.solids) {
    const Region* ready = earlier ? ready_mesh(*earlier, *this, solid) : nullptr;
    solids.push_back(ready ? *ready : region_of(solid, origin, definition.spacing));
    keyframes.push_back(keyframes_of(solid.motion));
    check_seams(*this, solids.size() - 1);
  }
}

const Opening& Layout::opening(std::size_t source) const {
  std::optional<Opening>& own = openings_[source];
  if (!own) own = lay_out_opening(*this, source);
  return *own;
}

void Layout::exchange(const Archive& archive) {
  for (std::size_t s = 0; s < solids.size(); ++s) {
    const Archive motion = archive["solids"][definition.solids[s].name]["motion"];
    bool is_placed = true;  // a solid that lacks this has only just landed
    const Archive own = motion.value("is_placed", is_placed)["driven"];
    if (archive.is_reading()) is_driven[s] = !own.is_missing();
    if (!is_driven[s]) continue;
    std::vector<Keyframe>& keys = keyframes[s];
    own.table("keys", keys)("time", &Keyframe::time)("shift", &Keyframe::shift)("turn",
                                                                                &Keyframe::turn);
    own.require(keys.size() == 2 && keys[0].time < keys[1].time && keys[0].time <= start &&
                    !definition.solids[s].deformable,
                "keys");
  }
  for (std::size_t k = 0; k < openings_.size(); ++k) {
    SourceDefinition& source = definition.sources[k];
    const Archive own = archive["sources"][source.name];
    if (source.of_tissue) {
      // No scene holds it, and so its activation is not saved with one.
      own.table("activation", source.activation)("time", &ActivationKey::time)(
          "value", &ActivationKey::value);
      for (const ActivationKey& key : source.activation)
        own.require(key.value >= 0 && key.value <= 1, "activation");
      continue;
    }
    if (own["opening"].is_missing()) continue;
    Opening laid = archive.is_reading() ? Opening{} : opening(k);
    std::string under = laid.solid < 0 ? "" : definition.solids[laid.solid].name;
    exchange_outlets(own["opening"].value("area", laid.area).value("solid", under), laid.outlets);
    own.require(!laid.outlets.empty() && laid.area >= 0.99 * square(definition.spacing), "opening");
    laid.solid = solid_index(source.on.empty() ? under : source.on);
    openings_[k] = laid;
  }
}

Vec3f Layout::off_sheets(Vec3f point, float gap, Vec3f hint, double time) const {
  for (std::size_t s = 0; s < solids.size(); ++s) {
    if (solids[s].has_inside()) continue;
    const Pose<float> now = pose(s, time);
    const Vec3f local = now.to_local(point);
    if (!solids[s].bounds().grown(gap).contains(local)) continue;
    Wall wall = solids[s].nearest(local);
    wall.normal = now.rotation(wall.normal);
    if (wall.distance < solids[s].collider().skin && dot(wall.normal, hint) < 0)
      wall = wall.flipped();
    point += max(gap - wall.distance, 0.0F) * wall.normal;
  }
  return point;
}

int Layout::solid_under(Vec3f point, float reach) const {
  for (int s = 0; s < std::ssize(solids); ++s) {
    if (may_move(s) || !solids[s].bounds().grown(reach).contains(point)) continue;
    const float distance = solids[s].nearest(point).distance;
    if (distance > -solids[s].collider().skin && distance < reach) return s;
  }
  return -1;
}

Motion Layout::motion(std::size_t solid) const {
  return {keyframes[solid].data(), static_cast<int>(keyframes[solid].size()),
          *definition.solids[solid].pivot - origin};
}

Pose<double> Layout::world_pose(std::size_t solid, double time) const {
  const Pose<double> own = motion(solid).pose_at(time);
  return {own.rotation, own.translation + (origin - own.rotation(origin))};
}

int Layout::material_index(const std::string& name) const {
  return index_of(definition.materials, name);
}
int Layout::solid_index(const std::string& name) const { return index_of(definition.solids, name); }

}  // namespace cruor
