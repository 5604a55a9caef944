// What a host may change in a world while it runs.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "eye/add_eye.hpp"
#include "world/check.hpp"
#include "world/check_entries.hpp"
#include "world/complete.hpp"
#include "world/evacuate.hpp"
#include "world/parts.hpp"
#include "world/tools.hpp"

namespace cruor {

namespace {

void check_pose(const WorldDefinition& world, std::size_t solid, const Pose<double>& pose) {
  check_index("solids", solid, world.solids.size());
  if (world.solids[solid].deformable)
    throw InputError(indexed("solids", solid), "is deformable, so only its vertices can be moved");
  check_point("pose.translation", pose.translation, 10 * max_coordinate);
  check_range("pose.rotation's norm",
              length_squared(pose.rotation.vector) + square(pose.rotation.scalar), {0.999, 1.001});
}

Keyframe key_for(const Layout& layout, std::size_t solid, const Pose<double>& pose, double time,
                 Vec3d last_turn = {}) {
  const Vec3d pivot = layout.origin + layout.motion(solid).pivot;
  return {time, pose.to_world(pivot) - pivot, turn_of(pose.rotation, last_turn)};
}

template <class Parts>
void drive(Parts& parts, std::size_t solid, const Keyframe& from, const Keyframe& to) {
  const bool was_still = parts.layout.keyframes[solid].empty();
  parts.layout.keyframes[solid] = {from, to};
  parts.layout.is_driven[solid] = true;
  parts.simulation.update_motion(parts.layout, static_cast<int>(solid));
  if (was_still) parts.take_up_values();
}

/// Calls `visit(entry)` for the source and the tool of a name. An irrigation tool is both.
template <class Visit>
void for_each_called(WorldDefinition& world, const std::string& name, Visit visit) {
  std::vector<std::string> names;
  const auto look_in = [&](auto& entries) {
    for (auto& entry : entries) {
      if (names.emplace_back(entry.name) == name) visit(entry);
    }
  };
  look_in(world.tools);
  look_in(world.sources);
  if (std::ranges::count(names, name) == 0)
    throw InputError("", unknown_name("tool or source", name, names));
}

constexpr const char* rate_names[] = {"flow_rate", "pressure", "power"};

void set_given(std::optional<double>* given, const std::string& name, Rate rate, double value) {
  if (given == nullptr || !*given) {
    throw InputError(name, fmt::format("has no \"{}\"", rate_names[static_cast<int>(rate)]));
  }
  *given = value;
}

SourceDefinition with_rate(SourceDefinition source, Rate rate, double value,
                           const WorldDefinition& world) {
  if (source.of_tissue) throw InputError(source.name, "bleeds as its tissue has it");
  set_given(rate == Rate::flow_rate  ? &source.flow_rate
            : rate == Rate::pressure ? &source.pressure
                                     : nullptr,
            source.name, rate, value);
  check_drive(source.name, source);
  check_flow_fits(source.name, source, world.spacing);
  return source;
}

ToolDefinition with_rate(ToolDefinition tool, Rate rate, double value,
                         const WorldDefinition& world) {
  set_given(rate == Rate::flow_rate ? &tool.flow_rate
            : rate == Rate::power   ? &tool.power
                                    : nullptr,
            tool.name, rate, value);
  check_tool(tool.name, tool, world);
  return tool;
}

}  // namespace

void World::Parts::take_up_values() {
  simulation.update_materials(layout);
  globe.reconsider();
}

void World::move_solid(std::size_t solid, const Pose<double>& pose, double seconds) {
  check_pose(definition(), solid, pose);
  check_positive("seconds", seconds, {1e-6, max_time, "s"});
  const Keyframe from = key_for(parts_->layout, solid, solid_pose(solid), time());
  const Keyframe to = key_for(parts_->layout, solid, pose, time() + seconds, from.turn);
  check_range("the solid's speed", length(to.shift - from.shift) / seconds, {0, max_speed, "m/s"});
  drive(*parts_, solid, from, to);
}

void World::teleport_solid(std::size_t solid, const Pose<double>& pose) {
  check_pose(definition(), solid, pose);
  drive(*parts_, solid, key_for(parts_->layout, solid, pose, time()),
        key_for(parts_->layout, solid, pose, time() + 1));
  parts_->simulation.forget_clearances();
  HostParticles liquid = parts_->simulation.particles();
  if (evacuate(parts_->layout, parts_->scenery, static_cast<int>(solid), liquid))
    parts_->simulation.resettle(std::move(liquid));
  parts_->organs.teleport(static_cast<int>(solid));
}

void World::set_activation(const std::string& name, double value) {
  check_range("activation", value, {0, 1});
  for_each_called(parts_->layout.definition, name, [&](auto& entry) {
    entry.activation = {{0, value}};
  });
  Simulation& simulation = parts_->simulation;
  const auto set_in = [&](const auto& definitions, const auto& list) {
    for (int k = 0; k < list.count; ++k) {
      if (definitions[k].name != name) continue;
      simulation.set(simulation.copy_of(list)[k].schedule.keys, Activation{0, value});
      simulation.set(&list[k].schedule.count, 1);
    }
  };
  set_in(definition().sources, simulation.state().sources);
  set_in(definition().tools, simulation.state().tools);
  parts_->globe.reconsider();
}

void World::set_rate(const std::string& name, Rate rate, double value) {
  WorldDefinition& world = parts_->layout.definition;
  for_each_called(world, name, [&](auto& entry) { entry = with_rate(entry, rate, value, world); });
  parts_->take_up_values();
}

void World::set_gravity(Vec3d gravity) {
  check_gravity(gravity);
  WorldDefinition& world = parts_->layout.definition;
  if (length_squared(gravity - world.room_gravity.value_or(world.gravity)) == 0) return;
  if (world.eye) {
    turn_gravity(*world.eye, gravity, world);
  } else {
    world.gravity = gravity;
  }
  parts_->layout.up = cast<float>(unit(-world.gravity));
  parts_->take_up_values();
  parts_->organs.wake();
}

void World::set_material(std::size_t material, const MaterialDefinition& values) {
  check_index("materials", material, definition().materials.size());
  WorldDefinition tried = definition();
  MaterialDefinition& changed = tried.materials[material];
  if (changed.shape_constraint && (values.viscosity != 0 || values.shear_thinning)) {
    throw InputError("materials." + changed.name, "has a shape constraint in place of a viscosity");
  }
  changed.density = values.density;
  changed.viscosity = values.viscosity;
  changed.shear_thinning = values.shear_thinning;
  changed.surface_tension = values.surface_tension;
  disembody(tried);
  if (tried.eye) add_eye(*tried.eye, tried);
  check_entries(tried);
  parts_->layout.definition.materials[material] = changed;
  parts_->take_up_values();
}

std::shared_ptr<Haptics> World::haptics(std::size_t solid, const HapticOptions& options) {
  check_index("solids", solid, definition().solids.size());
  return parts_->senses.open(static_cast<int>(solid), options);
}

}  // namespace cruor
