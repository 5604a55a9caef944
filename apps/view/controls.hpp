#pragma once

#include <span>
#include <string>

#include "live/live_world.hpp"
#include "view/view.hpp"
#include "view/window.hpp"

namespace cruor {

/// How to draw a snapshot.
struct Shot {
  Viewpoint eye;
  Quality quality = Quality::normal;
  LiquidView view = LiquidView::surface;
  ColorBy color_by = ColorBy::material;
  std::array<int, 2> pixels{};  ///< of the window
};

/// All that the mouse, the keys and the panel can change.
struct Controls {
  Controls(const WorldDefinition& scene, const Shot& first)
      : home(first.eye), shot(first), intent(scene) {}

  Viewpoint home;
  Shot shot;
  Intent intent;
  bool is_paused = false;
  bool shows_panel = true;

  // These last for one frame.
  int steps = 0;
  bool wants_reset = false, wants_screenshot = false, wants_to_quit = false;
};

inline constexpr double most_hover = 40;  ///< spacings

// Both are called in a frame of Dear ImGui, and leave alone the input that its panel takes.
void follow_mouse(const WorldDefinition& scene, Controls& controls);
void follow_keys(std::span<const Keystroke> keys, const WorldDefinition& scene, Controls& controls);

}  // namespace cruor
