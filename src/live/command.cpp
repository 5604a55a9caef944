#include "live/command.hpp"

#include <algorithm>
#include <cmath>

#include "world/check.hpp"
#include "world/check_entries.hpp"

namespace cruor {
namespace {

constexpr double least_tick_rate = 60;  ///< Hz

template <class Named>
std::size_t index_of(const std::vector<Named>& items, const char* noun, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  if (found != items.end()) return static_cast<std::size_t>(found - items.begin());
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  throw InputError(noun, unknown_name(noun, name, names));
}

MaterialDefinition tuned(MaterialDefinition material, const Tuning& tuning) {
  material.density = tuning.density;
  material.surface_tension = tuning.surface_tension;
  material.viscosity *= tuning.viscosity_scale;
  if (material.shear_thinning) material.shear_thinning->rest_viscosity *= tuning.viscosity_scale;
  return material;
}

}  // namespace

double tick_rate_for(double frame_rate) {
  return frame_rate * std::ceil(least_tick_rate / frame_rate);
}

Vec3d tip_of(const World& world, const ToolDefinition& tool) {
  const std::size_t body = index_of(world.definition().solids, "tool", tool.name);
  return world.solid_pose(body).to_world(tool.position.value());
}

void check_command(const Command& command, const WorldDefinition& scene) {
  if (const auto* change = std::get_if<MaterialCommand>(&command)) {
    const std::size_t index = index_of(scene.materials, "material", change->material);
    check_entries(
        {.spacing = scene.spacing, .materials = {tuned(scene.materials[index], *change)}});
    return;
  }
  const auto& use = std::get<ToolCommand>(command);
  index_of(scene.tools, "tool", use.tool);
  if (use.tip) check_point("tip", *use.tip);
  if (use.activation) check_range("activation", *use.activation, {0, 1});
}

void obey(const Command& command, const WorldDefinition& scene, double tick_rate, World& world) {
  if (const auto* change = std::get_if<MaterialCommand>(&command)) {
    const std::size_t index = index_of(scene.materials, "material", change->material);
    world.set_material(index, tuned(scene.materials[index], *change));
    return;
  }
  const auto& use = std::get<ToolCommand>(command);
  if (use.tip) {
    const ToolDefinition& tool = scene.tools[index_of(scene.tools, "tool", use.tool)];
    const std::size_t body = index_of(scene.solids, "tool", use.tool);
    const Rotation<double> rotation = world.solid_pose(body).rotation;
    world.move_solid(body, {rotation, *use.tip - rotation(tool.position.value())}, 1 / tick_rate);
  }
  if (use.activation) world.set_activation(use.tool, *use.activation);
}

}  // namespace cruor
