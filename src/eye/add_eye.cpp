#include "eye/add_eye.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "eye/cavity.hpp"
#include "eye/check.hpp"
#include "eye/posture.hpp"
#include "world/check.hpp"
#include "world/presets.hpp"

namespace cruor {
namespace {

/// Air at 37 C; recalled. The heavier gases of surgery have the same buoyancy to within 1 %.
MaterialDefinition gas_called(const std::string& name) {
  return {.name = name, .density = 1.14, .viscosity = 1.9e-5, .is_gas = true};
}

/// The tension is the aqueous humour's. The angle is air's on the retina (Fawcett 1994, PMID
/// 7926877).
InterfaceDefinition gas_interface(const EyeDefinition& eye) {
  return {.between = {eye.liquid, eye.agent}, .tension = 0.070, .contact_angle = 38.8 * pi / 180};
}

/// Gives a material an entry, unless it has one. There is no air in an eye, so a preset's tension
/// against air is left out: it would only shorten the step.
MaterialDefinition list_material(WorldDefinition& world, const std::string& name,
                                 const std::string& role, const std::vector<std::string>& usual) {
  const auto listed = std::ranges::find(world.materials, name, &MaterialDefinition::name);
  if (listed != world.materials.end()) return *listed;
  if (role == "agent" && (name == "air" || name == "gas"))
    return world.materials.emplace_back(gas_called(name));
  std::optional<MaterialDefinition> preset = find_preset(name);
  if (!preset) throw InputError("eye." + role, unknown_name(role, name, usual));
  preset->surface_tension = 0;
  return world.materials.emplace_back(*preset);
}

bool has_interface(const EyeDefinition& eye, const WorldDefinition& world) {
  return std::ranges::any_of(world.interfaces, [&](const InterfaceDefinition& pair) {
    return std::ranges::count(pair.between, eye.agent) > 0 &&
           std::ranges::count(pair.between, eye.liquid) > 0;
  });
}

}  // namespace

std::vector<std::string> agent_names() {
  return {"silicone_oil_1000", "silicone_oil_5000", "heavy_oil", "perfluorooctane", "air", "gas"};
}

void turn_gravity(const EyeDefinition& eye, Vec3d in_room, WorldDefinition& world) {
  if (in_room.x != 0 || in_room.y > 0 || in_room.z != 0)
    throw InputError("gravity", R"(must be along -y with an eye, whose "posture" turns it)");
  world.room_gravity = in_room;
  world.gravity = length(in_room) * down_at(eye, 0);
}

void add_eye(const EyeDefinition& eye, WorldDefinition& world) {
  check_eye(eye);
  const Cavity cavity(eye);
  if (const double most = -largest(-cavity.bounds().size()) / 8; world.spacing > most) {
    const std::string cause = fmt::format("is {:g} mm, and this eye needs {:.2g} mm or less",
                                          1e3 * world.spacing, 1e3 * most);
    if (world.spacing > 0.05) throw AbsurdValue("spacing", cause, "mm");
    throw InputError("spacing", cause);
  }
  const MaterialDefinition agent = list_material(world, eye.agent, "agent", agent_names());
  const MaterialDefinition liquid = list_material(world, eye.liquid, "liquid", preset_names());
  if (!has_interface(eye, world)) {
    world.interfaces.push_back(agent.is_gas ? gas_interface(eye)
                                            : default_interface(liquid, agent));
    if (world.interfaces.back().miscible == true) {
      throw InputError("eye.agent", fmt::format("{} mixes with {}, so it makes no bubble",
                                                in_quotes(eye.agent), in_quotes(eye.liquid)));
    }
  }

  turn_gravity(eye, world.gravity, world);
  for (const SolidDefinition& solid : cavity.solids())
    world.solids.emplace_back(solid).of_eye = true;
  // The solids alone give the liquids their shape. A share that is under a few particles is none.
  const Bounds<double> around = cavity.bounds().grown(3 * world.spacing);
  const Box all{around.low, around.high};
  const double least = 4 * world.spacing * square(world.spacing) / cavity.volume();
  const bool is_full = eye.fill > 1 - max(least, 0.005);
  if (eye.fill >= least) {
    world.fluids.push_back(
        {.material = eye.agent,
         .shape = all,
         .volume = is_full ? std::nullopt : std::optional(eye.fill * cavity.volume()),
         .from = agent.density > liquid.density ? FillFrom::bottom : FillFrom::top,
         .of_eye = true});
  }
  if (!is_full) world.fluids.push_back({.material = eye.liquid, .shape = all, .of_eye = true});
}

}  // namespace cruor
