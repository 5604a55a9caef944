#include "world/complete.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "eye/add_eye.hpp"
#include "eye/check_operation.hpp"
#include "world/check.hpp"
#include "world/check_entries.hpp"
#include "world/complete_interfaces.hpp"
#include "world/presets.hpp"
#include "world/tissues.hpp"
#include "world/tools.hpp"
#include "world/vessels.hpp"

namespace cruor {
namespace {

void add_presets_in_use(WorldDefinition& world) {
  const auto use = [&](const std::string& name) {
    if (std::ranges::count(world.materials, name, &MaterialDefinition::name) > 0) return;
    if (const auto preset = find_preset(name)) world.materials.push_back(*preset);
  };
  for (const FluidDefinition& fluid : world.fluids) use(fluid.material);
  for (const SourceDefinition& source : world.sources) use(source.material);
  for (const TissueEntry& tissue : world.tissues) {
    if (can_bleed(tissue)) use(tissue.material);
  }
  for (const ToolDefinition& tool : world.tools) use(tool.material);
  for (const InterfaceDefinition& interface : world.interfaces) {
    for (const std::string& name : interface.between) use(name);
  }
}

/// A box that holds a solid throughout its motion.
Bounds<double> swept_bounds(const SolidDefinition& solid) {
  Bounds<double> body = bounds_of(solid.shape);
  if (std::ranges::any_of(solid.motion, [](const auto& key) { return key.rotate.angle != 0; })) {
    const Vec3d pivot = solid.pivot.value_or(body.center());
    const double reach = length(max(abs(body.low - pivot), abs(body.high - pivot)));
    body = Bounds<double>{pivot, pivot}.grown(reach);
  }
  Bounds<double> swept = body;
  for (const MotionKey& key : solid.motion) {
    swept.include(Bounds<double>{body.low + key.translate, body.high + key.translate});
  }
  for (const MeshKey& key : solid.sequence) swept.include(bounds_of(key.mesh));
  return swept;
}

Bounds<double> scene_bounds(const WorldDefinition& world) {
  Bounds<double> bounds;
  for (const SolidDefinition& solid : world.solids) bounds.include(swept_bounds(solid));
  for (const FluidDefinition& fluid : world.fluids) bounds.include(bounds_of(fluid.shape));
  for (const SourceDefinition& source : world.sources) bounds.include(opening_bounds(source));
  for (const DrainDefinition& drain : world.drains) bounds.include(bounds_of(drain.shape));
  for (const ProbeDefinition& probe : world.probes) {
    if (probe.position) bounds.include(*probe.position);
    if (probe.shape) bounds.include(bounds_of(*probe.shape));
  }
  return bounds.empty() ? Bounds<double>{Vec3d{}, Vec3d{}} : bounds;
}

/// A scene may fairly be smaller than a particle, if it is just a narrow wound on a plane. So only
/// a spacing that no surgery has is doubted.
void check_spacing_suits(const WorldDefinition& world) {
  const double width = largest(scene_bounds(world).size());
  if (world.spacing >= 0.1 && width > 0 && width < 0.99 * world.spacing) {
    throw AbsurdValue(
        "spacing",
        fmt::format("is {:g} m, but the whole scene is {:.3g} m across", world.spacing, width),
        "mm");
  }
}

void check_tools_are_near(const WorldDefinition& world) {
  const Bounds<double> scene = scene_bounds(world);
  const double reach = max(max(10 * largest(scene.size()), 1000 * world.spacing), 2.0);
  for (std::size_t k = 0; k < world.tools.size() && largest(scene.size()) > 0; ++k) {
    const double distance =
        sqrt(scene.distance_squared(world.tools[k].position.value_or(scene.center())));
    if (distance > reach)
      throw AbsurdValue(indexed("tools", k) + ".position",
                        fmt::format("is {:.3g} m away from the rest of the scene", distance), "mm");
  }
}

DomainDefinition default_domain(const WorldDefinition& world) {
  const Bounds<double> bounds = scene_bounds(world);
  const Bounds<double> domain = bounds.grown(max(largest(bounds.size()), 100 * world.spacing));
  return {.min = domain.low, .max = domain.high, .is_default = true};
}

}  // namespace

bool is_in_use(const MaterialDefinition& material, const WorldDefinition& world) {
  return material.has_flowed ||
         std::ranges::count(world.fluids, material.name, &FluidDefinition::material) > 0 ||
         std::ranges::count(world.sources, material.name, &SourceDefinition::material) > 0;
}

void disembody(WorldDefinition& world) {
  const auto was_added = [](const auto& entry) { return entry.of_tool || entry.of_tissue; };
  std::erase_if(world.solids, was_added);
  std::erase_if(world.sources, was_added);
  if (!world.eye) return;
  std::erase_if(world.solids, std::mem_fn(&SolidDefinition::of_eye));
  std::erase_if(world.fluids, std::mem_fn(&FluidDefinition::of_eye));
  world.gravity = std::exchange(world.room_gravity, {}).value_or(world.gravity);
}

WorldDefinition complete(WorldDefinition definition) {
  disembody(definition);
  if (definition.eye) add_eye(*definition.eye, definition);
  for (SourceDefinition& source : definition.sources) apply_vessel(source);
  for (ToolDefinition& tool : definition.tools) {
    if (tool.kind == ToolKind::irrigation && tool.material.empty()) tool.material = "saline";
  }
  add_presets_in_use(definition);
  check_entries(definition);
  embody_tissues(definition);
  check_tools_are_near(definition);
  embody_tools(definition);
  check_spacing_suits(definition);

  for (MaterialDefinition& material : definition.materials) {
    if (!material.shape_constraint) continue;
    material.viscosity = 0;
    material.shear_thinning.reset();
  }
  complete_interfaces(definition);
  for (SolidDefinition& solid : definition.solids) {
    solid.deformable |= !solid.sequence.empty();
    if (!solid.pivot) solid.pivot = bounds_of(solid.shape).center();
  }
  for (SourceDefinition& source : definition.sources) {
    if (!source.diameter) source.diameter = definition.spacing;
  }
  if (!definition.domain) definition.domain = default_domain(definition);

  check_fit(definition, *definition.domain);
  if (definition.eye) check_operation(*definition.eye, definition);
  return definition;
}

}  // namespace cruor
