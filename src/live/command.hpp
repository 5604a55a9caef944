#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "world/world.hpp"

// All that a user can do to a running world. Commands take effect between ticks, which are fixed
// stretches of simulated time, so the same commands give the same bits on a machine of any speed.
namespace cruor {

/// Ticks a second: a whole number in each frame, and at least 60.
double tick_rate_for(double frame_rate);

/// Moves on until `count` ticks have passed since time 0. It returns as World::advance does.
inline bool finish_ticks(World& world, std::uint64_t count, double tick_rate,
                         const std::function<bool()>& keep_going = {}) {
  return world.advance(static_cast<double>(count) / tick_rate - world.time(), keep_going);
}

struct ToolCommand {
  std::uint64_t tick = 0;
  std::string tool;
  std::optional<Vec3d> tip;  ///< reached at the end of the tick, without turning
  std::optional<double> activation;
};

/// What the sliders of a material set.
struct Tuning {
  double density = 0;          ///< kg/m3
  double viscosity_scale = 1;  ///< times the scene's viscosity, at every shear rate
  double surface_tension = 0;  ///< N/m

  bool operator==(const Tuning&) const = default;
};

struct MaterialCommand : Tuning {
  std::uint64_t tick = 0;
  std::string material;
};

using Command = std::variant<ToolCommand, MaterialCommand>;

inline Tuning tuning_of(const MaterialDefinition& material) {
  return {material.density, 1, material.surface_tension};
}

inline std::uint64_t tick_of(const Command& command) {
  return std::visit([](const auto& own) { return own.tick; }, command);
}

/// Where the tip of one of the definition's tools is now.
Vec3d tip_of(const World& world, const ToolDefinition& tool);

/// Throws InputError, at the command's key, if the scene has no such name or a value is absurd.
void check_command(const Command& command, const WorldDefinition& scene);

/// `scene` is the world's definition as it started. Throws InputError.
void obey(const Command& command, const WorldDefinition& scene, double tick_rate, World& world);

}  // namespace cruor
