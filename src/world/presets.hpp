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

}  // namespace cruor
