#include "render/view.hpp"

#include <fmt/core.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include "render/boxes.hpp"

namespace cruor {
namespace {

glm::dmat4 frame_matrix(const std::array<Vec3d, 3>& axes, Vec3d origin) {
  return {glm::dvec4(to_glm(axes[0]), 0), glm::dvec4(to_glm(axes[1]), 0),
          glm::dvec4(to_glm(axes[2]), 0), glm::dvec4(to_glm(origin), 1)};
}

}  // namespace

glm::dmat4 model_matrix(Vec3d origin, const Pose<double>& pose) {
  return frame_matrix(
      {pose.rotation({1, 0, 0}), pose.rotation({0, 1, 0}), pose.rotation({0, 0, 1})},
      pose.to_world(origin));
}

View::View(const Viewpoint& from, glm::ivec2 samples)
    : eye(from),
      size(samples),
      near(0.01 * eye.distance()),
      far(1000 * eye.distance()),
      from_world(glm::inverse(frame_matrix(eye.axes(), eye.position))),
      projection(glm::perspective(eye.fov, 1.0 * size.x / size.y, near, far)) {}

gl::Program& View::apply(gl::Program& program) const {
  return program.set("projection", projection)
      .set("view_size", glm::dvec2(size))
      .set("sample_angle", 2 * std::tan(eye.fov / 2) / size.y);
}

glm::ivec4 View::rectangle(const Bounds<double>& box, int margin) const {
  if (box.empty()) return glm::ivec4(0);
  glm::dvec2 low(huge), high(-huge);
  for (const Vec3d& corner : corners_of(box)) {
    const glm::dvec4 clip = projection * from_world * glm::dvec4(to_glm(corner), 1);
    if (clip.w < near) return {0, 0, size};
    const glm::dvec2 sample = (0.5 + 0.5 * glm::dvec2(clip) / clip.w) * glm::dvec2(size);
    low = glm::min(low, sample - 1.0 * margin);
    high = glm::max(high, sample + 1.0 * margin);
  }
  const glm::ivec2 first(glm::clamp(low, glm::dvec2(0), glm::dvec2(size)));
  return {first, glm::ivec2(glm::clamp(high, glm::dvec2(0), glm::dvec2(size))) - first};
}

LitView::LitView(const Viewpoint& from, glm::ivec2 samples, Lighting lamps, Vec3d upwards)
    : View(from, samples), lighting(std::move(lamps)), up(upwards) {
  for (const Lamp& lamp : lighting.lamps) {
    const auto [width, height] = lamp.shadow_resolution;
    if (width == 0) continue;
    // The map is square in angle, whatever the shape of its texels.
    shadow_views.emplace_back(lamp.aim, glm::ivec2(width)).size.y = height;
  }
}

gl::Program& LitView::apply(gl::Program& program) const {
  const auto turned = [&](Vec3d direction) { return glm::dmat3(from_world) * to_glm(direction); };
  View::apply(program).set("room_up", turned(up)).set("room_light", lighting.room);
  for (int k = 0; k < lamp_count(); ++k) {
    const Lamp& lamp = lighting.lamps[k];
    const auto member = [k](const char* name) { return fmt::format("lamps[{}].{}", k, name); };
    const glm::dvec3 position(from_world * glm::dvec4(to_glm(lamp.aim.position), 1));
    program.set(member("position"), position)
        .set(member("axis"), turned(-lamp.aim.axes()[2]))
        .set(member("up"), turned(lamp.aim.axes()[1]))
        .set(member("color"), to_glm(lamp.color))
        .set(member("reach"), lamp.aim.distance())
        .set(member("radius"), lamp.diameter / 2)
        .set(member("narrowness"), lamp.beam > 0 ? 1 / (1 - std::cos(lamp.beam / 2)) : 0.0);
  }
  return program;
}

glm::dmat4 LitView::to_clip_of(const View& other) const {
  return other.projection * other.from_world * glm::inverse(from_world);
}

}  // namespace cruor
