#include "render/rig.hpp"

#include <algorithm>

#include "render/appearances.hpp"
#include "render/boxes.hpp"
#include "render/optics.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

/// A shadow map reaches this many half-diagonals of the picture from the target.
constexpr double shadow_reach = 2.2;
constexpr double widest_shadow = 140 * pi / 180;

Viewpoint carried(const Pose<double>& pose, const Viewpoint& view) {
  return {pose.to_world(view.position), pose.to_world(view.target), pose.rotation(view.up),
          view.fov};
}

/// A key lamp over the viewer's left shoulder, a fill from the right, and one from behind, which
/// level surfaces mirror. `field` is the half-diagonal of the picture. In surgery, their beams pick
/// it out.
std::vector<Lamp> surgical_lamps(const Viewpoint& eye, Vec3d up, double field, bool is_surgery) {
  const auto [right, above, back] = eye.axes();
  const double distance = 8 * field;
  const auto lamp = [&](Vec3d direction, Vec3d color, double width, int resolution) {
    return Lamp{{eye.target + distance * unit(direction), eye.target, up,
                 2 * std::atan(shadow_reach * field / distance)},
                is_surgery ? 2 * std::atan(2.8 * field / distance) : 0,
                color,
                width * distance,
                {resolution, resolution}};
  };
  const Vec3d mirrored = 2 * dot(back, up) * up - back;
  return {lamp(0.7 * back + 0.45 * above - 0.55 * right + 0.25 * up, {0.72, 0.7, 0.67}, 0.22, 2048),
          lamp(0.8 * back + 0.1 * above + 0.6 * right, {0.17, 0.175, 0.185}, 0.11, 1024),
          lamp(mirrored + 0.5 * up + 0.55 * right, {0.2, 0.205, 0.215}, 0.11, 1024)};
}

}  // namespace

Rig::Rig(const CameraDefinition& camera, const Viewpoint& start,
         const std::vector<LightDefinition>& lights, const Layout& layout)
    : camera_(camera), start_(start), lights_(lights), layout_(layout) {
  for (std::size_t k = 0; k < lights.size(); ++k) {
    const Vec3d target = lights[k].target.value_or(start.target);
    if (length(target - lights[k].position.value()) < 0.01 * layout.spacing) {
      throw InputError(indexed("lights", k) + ".position",
                       R"(is at a camera's target, so the light needs a "target" of its own)");
    }
  }
}

double Rig::half_diagonal() const {
  return start_.half_height() * std::hypot(1.0 * camera_.resolution[0] / camera_.resolution[1], 1);
}

Viewpoint Rig::moved(const Mount& mount, const Viewpoint& start, const Moment& moment) const {
  const std::vector<Keyframe> keys = keyframes_of(mount.motion);
  const Motion motion{keys.data(), static_cast<int>(keys.size()),
                      mount.pivot.value_or(start.target)};
  const Viewpoint view = carried(motion.pose_at(moment.time), start);
  return mount.on.empty() ? view : carried(moment.poses[layout_.solid_index(mount.on)], view);
}

Lighting Rig::lighting(const Moment& moment) const {
  const Viewpoint now = eye(moment);
  const Vec3d up = cast<double>(layout_.up);
  Lighting lighting;
  for (const LightDefinition& light : lights_) {
    Viewpoint aim =
        moved(light,
              {light.position.value(), light.target.value_or(start_.target), light.up.value_or(up)},
              moment);
    const double reach = shadow_reach * half_diagonal() + length(aim.target - now.target);
    aim.fov = min(2 * std::atan(reach / aim.distance()), widest_shadow);
    lighting.lamps.push_back({aim, light.fov.value_or(0), light.intensity * linear(light.color),
                              light.diameter.value_or(0.2 * aim.distance()), light.resolution});
  }
  if (!camera_.on.empty()) {
    const double beam = 2 * std::atan(1.8 * half_diagonal() / now.distance());
    lighting.lamps.push_back({now, beam, {0.95, 0.95, 0.95}, 0.14 * now.distance()});
    lighting.room = 0.15;
  } else if (lights_.empty()) {
    lighting.lamps = surgical_lamps(now, up, half_diagonal(), shows_blood(layout_.definition));
  }
  return lighting;
}

Backdrop Rig::backdrop() const {
  Backdrop backdrop{shows_blood(layout_.definition), {}, 2 * start_.half_height()};
  const Vec3d up = cast<double>(layout_.up);
  const float target_height = dot(layout_.place(start_.target), layout_.up);
  float lowest = huge;
  for (std::size_t k = 0; k < layout_.solids.size(); ++k) {
    const SolidDefinition& solid = layout_.definition.solids[k];
    if (std::holds_alternative<Plane>(solid.shape)) continue;
    lowest = min(lowest, bottom_of(layout_.solids[k].bounds(), layout_.up));
  }
  // Blood drips from what it runs over, so a drape hangs clear of solids that bleed.
  const bool drips = backdrop.is_drape && !layout_.definition.sources.empty();
  const double drop =
      lowest == huge ? backdrop.scale : target_height - lowest + (drips ? 0.2 * backdrop.scale : 0);
  if (!camera_.background) backdrop.floor = start_.target - (drop + 1e-3 * backdrop.scale) * up;
  return backdrop;
}

}  // namespace cruor
