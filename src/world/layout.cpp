#include "world/layout.hpp"

#include <algorithm>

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

std::vector<Keyframe> keyframes_of(const SolidDefinition& solid) {
  std::vector<Keyframe> keys;
  if (!solid.motion.empty() && solid.motion.front().time > 0) keys.push_back({});
  for (const MotionKey& key : solid.motion) {
    keys.push_back({key.time, key.translate, key.rotate.angle * unit(key.rotate.axis)});
  }
  return keys;
}

}  // namespace

Layout::Layout(WorldDefinition completed)
    : definition(std::move(completed)),
      origin(choose_origin(definition)),
      spacing(static_cast<float>(definition.spacing)),
      up(cast<float>(unit(-definition.gravity))),
      domain{place(definition.domain->min), place(definition.domain->max)} {
  for (const SolidDefinition& solid : definition.solids) {
    solids.emplace_back(solid.shape, solid.hollow, origin, definition.spacing);
    keyframes.push_back(keyframes_of(solid));
  }
}

Motion Layout::motion(std::size_t solid) const {
  return {keyframes[solid].data(), static_cast<int>(keyframes[solid].size()),
          *definition.solids[solid].pivot - origin};
}

int Layout::material_index(const std::string& name) const {
  return index_of(definition.materials, name);
}
int Layout::solid_index(const std::string& name) const { return index_of(definition.solids, name); }

}  // namespace cruor
