#include "view/painter.hpp"

#include "render/framing.hpp"
#include "render/headless_context.hpp"
#include "render/renderer.hpp"
#include "render/rig.hpp"
#include "render/stains.hpp"
#include "view/window.hpp"

namespace cruor {
namespace {

struct Effort {
  double most_pixels;
  int supersampling;
  int shadow_divisor;  ///< of each side of a shadow map
  double least_cube;   ///< in spacings
};

Effort effort_for(Quality quality) {
  constexpr std::array<Effort, 3> efforts = {
      {{640 * 360, 1, 4, 0.75}, {2560 * 1440, 1, 2, 0}, {3840 * 2160, 2, 1, 0}}};
  return efforts[static_cast<std::size_t>(quality)];
}

bool is_same(const Viewpoint& a, const Viewpoint& b) {
  return length(a.position - b.position) == 0 && length(a.target - b.target) == 0;
}

bool has_same_settings(const Shot& a, const Shot& b) {
  return a.quality == b.quality && a.view == b.view && a.color_by == b.color_by &&
         a.pixels == b.pixels;
}

/// The scene's first camera, set free of its mount and of what only files need.
CameraDefinition camera_for(const Shot& shot, const CameraDefinition& first) {
  const Effort effort = effort_for(shot.quality);
  const double scale = min(std::sqrt(effort.most_pixels / shot.pixels[0] / shot.pixels[1]), 1.0);
  CameraDefinition camera;
  for (int axis = 0; axis < 2; ++axis) {
    camera.resolution[axis] = max(static_cast<int>(std::lround(scale * shot.pixels[axis])), 16);
  }
  camera.supersampling = effort.supersampling;
  camera.view = shot.view;
  camera.color_by = shot.color_by;
  if (first.color_by == shot.color_by) camera.color_max = first.color_max;
  camera.normal_filter = first.normal_filter;
  camera.exposure = first.exposure;
  camera.background = first.background;
  return camera;
}

}  // namespace

std::optional<SurfaceOptions> surfaces_for(const Shot& shot, const Scene& scene) {
  if (shot.view != LiquidView::surface) return {};
  SurfaceOptions options = scene.surface;
  options.cube_size = max(options.cube_size, effort_for(shot.quality).least_cube);
  return options;
}

struct Painter::Parts {
  explicit Parts(const Scene& scene)
      : first(scene.look.cameras.empty() ? CameraDefinition{} : scene.look.cameras.front()),
        lights(scene.look.lights),
        layout(scene.world),
        stage(layout.definition, layout.origin) {
    start = first.position && first.target
                ? Viewpoint{*first.position, *first.target, first.up.value_or(stage.up),
                            first.fov.value_or(usual_fov)}
                : frame_action(first, rehearse(layout, scene.duration), layout);
    backdrop = Rig(first, start, lights, layout).backdrop();
    context.release();
  }

  ~Parts() { context.make_current(); }

  Picture draw(const Snapshot& snapshot, const Shot& shot, bool has_new_settings) {
    if (!context.make_current()) throw std::runtime_error("the OpenGL context was lost");
    const CameraDefinition camera = camera_for(shot, first);
    const bool is_new_take = std::exchange(take, snapshot.take) != snapshot.take;
    if (is_new_take) {
      stains.emplace(layout);
      stage.stains.clear();
    }
    if (is_new_take || has_new_settings) renderer.emplace(stage, camera, backdrop);
    const Moment moment{snapshot.time, snapshot.poses, snapshot.particles, snapshot.surfaces};
    stage.show(moment);
    stage.stains.add(stains->update(moment));
    Lighting lighting = Rig(camera, shot.eye, lights, layout).lighting(moment);
    for (Lamp& lamp : lighting.lamps) {
      for (int& side : lamp.shadow_resolution) side /= effort_for(shot.quality).shadow_divisor;
    }
    renderer->draw(shot.eye, lighting);
    Picture picture = renderer->read();
    context.release();
    return picture;
  }

  CameraDefinition first;
  std::vector<LightDefinition> lights;
  HeadlessContext context;
  Layout layout;
  Stage stage;
  Viewpoint start;
  Backdrop backdrop;
  int take = -1;
  std::optional<Stains> stains;
  std::optional<Renderer> renderer;
};

// A thread has one current context, and the window's stays on the main thread.
Painter::Painter(const Scene& scene)
    : parts_(std::async(std::launch::async, [&] { return std::make_unique<Parts>(scene); }).get()) {
}

Painter::~Painter() {
  thread_ = {};
  thread_ = std::jthread([this] { parts_.reset(); });
}

Shot Painter::first_shot() const {
  const CameraDefinition& camera = parts_->first;
  return {.eye = parts_->start,
          .view = camera.view,
          .color_by = camera.color_by.value_or(ColorBy::material)};
}

void Painter::paint(const std::shared_ptr<const Snapshot>& snapshot, const Shot& shot) {
  const bool has_new_settings = !has_same_settings(shot, shot_);
  if (!is_idle() || (snapshot == snapshot_ && !has_new_settings && is_same(shot.eye, shot_.eye))) {
    return;
  }
  snapshot_ = snapshot;
  shot_ = shot;
  std::packaged_task<Picture()> task(
      [this, has_new_settings] { return parts_->draw(*snapshot_, shot_, has_new_settings); });
  picture_ = task.get_future();
  thread_ = std::jthread([work = std::move(task)]() mutable {
    work();
    Window::wake();
  });
}

std::optional<Picture> Painter::collect() {
  if (is_idle() || picture_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return {};
  return picture_.get();
}

}  // namespace cruor
