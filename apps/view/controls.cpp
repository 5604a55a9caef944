#include "view/controls.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

namespace cruor {
namespace {

constexpr double zoom_step = 0.88;  ///< of the distance, for a notch of the wheel
constexpr double hover_step = 0.5;  ///< spacings
constexpr double nearest_zoom = 0.02, farthest_zoom = 20;  ///< in distances at the start

void lift(double notches, double spacing, Intent& intent) {
  if (!intent.held) return;
  double& hover = intent.hovers[*intent.held];
  hover = clamp(hover + notches * hover_step * spacing, 0.0, most_hover * spacing);
}

void zoom(double notches, Controls& controls) {
  const double start = controls.home.distance();
  const double distance = std::pow(zoom_step, notches) * controls.shot.eye.distance();
  controls.shot.eye =
      dollied(controls.shot.eye, clamp(distance, nearest_zoom * start, farthest_zoom * start));
}

void follow_key(Keystroke stroke, const WorldDefinition& scene, Controls& controls) {
  const int key = stroke.key;
  Intent& intent = controls.intent;
  Shot& shot = controls.shot;
  if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9 && key - GLFW_KEY_1 < std::ssize(scene.tools)) {
    intent.held = key - GLFW_KEY_1;
  }
  switch (key) {
    case GLFW_KEY_0:
    case GLFW_KEY_ESCAPE:
      intent.held.reset();
      break;
    case GLFW_KEY_K:
      if (intent.held) intent.kept_on[*intent.held].flip();
      if (intent.held && intent.kept_on[*intent.held]) intent.held.reset();
      break;
    case GLFW_KEY_UP:
      lift(1, scene.spacing, intent);
      break;
    case GLFW_KEY_DOWN:
      lift(-1, scene.spacing, intent);
      break;
    case GLFW_KEY_SPACE:
      controls.is_paused = !controls.is_paused;
      break;
    case GLFW_KEY_RIGHT:
      ++controls.steps;
      break;
    case GLFW_KEY_R:
      controls.wants_reset = true;
      break;
    case GLFW_KEY_V:
      shot.view = shot.view == LiquidView::surface ? LiquidView::particles : LiquidView::surface;
      break;
    case GLFW_KEY_C:
      shot.eye = controls.home;
      break;
    case GLFW_KEY_H:
      controls.shows_panel = !controls.shows_panel;
      break;
    case GLFW_KEY_F12:
      controls.wants_screenshot = true;
      break;
    case GLFW_KEY_Q:
      controls.wants_to_quit |= stroke.has_control;
      break;
    default:
      break;
  }
}

}  // namespace

void follow_mouse(const WorldDefinition& scene, Controls& controls) {
  const ImGuiIO& io = ImGui::GetIO();
  Intent& intent = controls.intent;
  Viewpoint& eye = controls.shot.eye;
  intent.is_pressing = false;
  intent.pointer.reset();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid() || io.DisplaySize.y <= 0) return;

  if (io.MouseWheel != 0 && io.KeyShift) lift(io.MouseWheel, scene.spacing, intent);
  if (io.MouseWheel != 0 && !io.KeyShift) zoom(io.MouseWheel, controls);

  const double half = io.DisplaySize.y / 2.0;
  const bool is_left_down = io.MouseDown[ImGuiMouseButton_Left];
  const bool is_orbiting = io.MouseDown[ImGuiMouseButton_Right] || (is_left_down && !intent.held);
  intent.is_pressing = is_left_down;
  if (is_orbiting || io.MouseDown[ImGuiMouseButton_Middle]) {
    // What the mouse moved before the button went down is no part of the drag.
    if (std::ranges::count(io.MouseClicked, true) > 0) return;
    const auto drag = is_orbiting && !io.KeyShift ? orbited : panned;
    if (io.MouseDelta.x == 0 && io.MouseDelta.y == 0) return;
    eye = drag(eye, io.MouseDelta.x / half, -io.MouseDelta.y / half);
  } else {
    intent.pointer =
        ray_through(eye, (io.MousePos.x - io.DisplaySize.x / 2.0) / half, 1 - io.MousePos.y / half);
  }
}

void follow_keys(std::span<const Keystroke> keys, const WorldDefinition& scene,
                 Controls& controls) {
  if (ImGui::GetIO().WantTextInput) return;
  for (const Keystroke& stroke : keys) follow_key(stroke, scene, controls);
}

}  // namespace cruor
