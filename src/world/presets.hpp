#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/definition.hpp"

namespace cruor {

/// The materials that need no entry in a definition.
std::vector<std::string> preset_names();

std::optional<MaterialDefinition> find_preset(std::string_view name);

/// How two materials meet, in full: as their presets do, or else by Antonoff's rule at 90 degrees.
InterfaceDefinition default_interface(const MaterialDefinition& a, const MaterialDefinition& b);

/// The tension between two liquids, estimated as the difference of their surface tensions.
double antonoff_tension(const MaterialDefinition& a, const MaterialDefinition& b);

}  // namespace cruor
