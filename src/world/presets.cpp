#include "world/presets.hpp"

namespace cruor {
namespace {

std::vector<MaterialDefinition> presets() {
  return {
      // Round figures for room temperature.
      {.name = "water", .density = 1000, .viscosity = 0.001, .surface_tension = 0.072},
      // The viscosity is the high-shear limit credited to Cho & Kensey (1991). The tension is at
      // 22 C (Physiol. Res. 1997, issue 4).
      {.name = "blood", .density = 1060, .viscosity = 0.00345, .surface_tension = 0.0559},
  };
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const MaterialDefinition& preset : presets()) names.push_back(preset.name);
  return names;
}

std::optional<MaterialDefinition> find_preset(std::string_view name) {
  for (const MaterialDefinition& preset : presets()) {
    if (preset.name == name) return preset;
  }
  return std::nullopt;
}

}  // namespace cruor
