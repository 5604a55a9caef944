#pragma once

#include <array>
#include <optional>

#include "commands.hpp"

namespace cruor {

enum class Quality { draft, normal, fine };
inline constexpr std::array<const char*, 3> quality_names = {"draft", "normal", "fine"};

struct ViewOptions {
  SceneOptions scene;
  std::string record;  ///< empty for no recording
  std::string out;     ///< for screenshots; empty means out/<scene stem>
  std::optional<Quality> quality;
  bool starts_paused = false;
  Execution execution;
};

void view(const ViewOptions& options);

}  // namespace cruor
