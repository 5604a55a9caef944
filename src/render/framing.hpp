#pragma once

#include "render/look.hpp"
#include "render/rehearsal.hpp"
#include "render/viewpoint.hpp"

namespace cruor {

inline constexpr double usual_fov = 28 * pi / 180;

/// Chooses whatever the camera leaves out of its position and target, so that the action fills the
/// picture, from a side where the solids hide little of it.
Viewpoint frame_action(const CameraDefinition& camera, const Action& action, const Layout& layout);

}  // namespace cruor
