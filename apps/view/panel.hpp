#pragma once

#include "view/controls.hpp"

// What is drawn over the picture, in a frame of Dear ImGui.
namespace cruor {

/// The figures, in the top right corner. `notice` is news from the window, such as a file's name.
void show_vitals(const LiveStatus& status, double frame_rate, const std::string& notice);

/// The buttons and sliders, on the left.
void show_panel(const WorldDefinition& scene, Controls& controls);

}  // namespace cruor
