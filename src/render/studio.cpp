#include "render/studio.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "render/eye_look.hpp"
#include "render/framing.hpp"
#include "render/headless_context.hpp"
#include "render/renderer.hpp"
#include "render/rig.hpp"
#include "render/stains.hpp"

namespace cruor {
namespace {

constexpr double endoscope_fov = 60 * pi / 180;

Look with_a_camera(Look look, const WorldDefinition& world) {
  check_look(look, world);
  if (look.cameras.empty()) look.cameras.push_back({{camera_names(look).front()}});
  for (CameraDefinition& camera : look.cameras) aim_at_eye(world, camera);
  return look;
}

void roughen_shadows(Lighting& lighting) {
  for (Lamp& lamp : lighting.lamps) {
    for (int& side : lamp.shadow_resolution) side = &lamp == lighting.lamps.data() ? side / 4 : 0;
  }
}

}  // namespace

struct Studio::Parts {
  /// What belongs to one camera.
  struct Station {
    Viewpoint start;
    Backdrop backdrop;
    bool has_rough_shadows = false;
    std::optional<Renderer> renderer;
  };

  Parts(std::shared_ptr<Stains> marks, const Look& given, double duration)
      : look(with_a_camera(given, marks->layout().definition)), stains(std::move(marks)) {
    stage.emplace(stains->layout().definition, stains->layout().origin);
    place_cameras(duration);
    context.release();
  }

  void place_cameras(double duration) {
    const Layout& layout = stains->layout();
    stations.clear();
    std::optional<Action> action;
    for (const CameraDefinition& camera : look.cameras) {
      Viewpoint start;
      if (camera.position && camera.target) {
        start = {*camera.position, *camera.target, camera.up.value_or(stage->up),
                 camera.fov.value_or(camera.on.empty() ? usual_fov : endoscope_fov)};
      } else {
        if (!action) action = rehearse(layout, duration);
        start = frame_action(camera, *action, layout);
      }
      Station& station = stations.emplace_back();
      station.start = start;
      station.backdrop = Rig(camera, start, look.lights, layout).backdrop();
      renew_renderer(stations.size() - 1);
    }
  }

  /// The members that follow the context are deleted in it.
  ~Parts() { context.make_current(); }

  /// The context is current for as long as the result lives.
  [[nodiscard]] auto enter() {
    const auto leave = [](HeadlessContext* entered) { entered->release(); };
    std::unique_ptr<HeadlessContext, decltype(leave)> entered(&context, leave);
    if (!context.make_current()) throw std::runtime_error("the OpenGL context was lost");
    return entered;
  }

  void renew_renderer(std::size_t k) {
    stations[k].renderer.emplace(*stage, look.cameras[k], stations[k].backdrop);
  }

  Look look;
  HeadlessContext context;
  std::shared_ptr<Stains> stains;
  bool lays_stains = false;
  std::optional<Stage> stage;
  std::deque<Station> stations;
};

Studio::Studio(const World& world, const Look& look, double duration)
    : Studio(std::make_shared<Stains>(world), look, duration) {
  parts_->lays_stains = true;
}

Studio::Studio(std::shared_ptr<Stains> stains, const Look& look, double duration)
    : parts_(std::make_unique<Parts>(std::move(stains), look, duration)) {}
Studio::Studio(Studio&&) noexcept = default;
Studio& Studio::operator=(Studio&&) noexcept = default;
Studio::~Studio() = default;

std::vector<Picture> Studio::shoot(World& world, const SurfaceOptions& options) {
  const bool wants_surfaces =
      std::ranges::count(parts_->look.cameras, LiquidView::surface, &CameraDefinition::view) > 0;
  return shoot(world, wants_surfaces ? world.surfaces(options) : std::vector<SurfaceMesh>());
}

std::vector<Picture> Studio::shoot(const World& world, const std::vector<SurfaceMesh>& surfaces) {
  return shoot({world.time(), world.solid_poses(), world.particles(), surfaces, world.burns(),
                world.deformed_solids()});
}

std::vector<Picture> Studio::shoot(const Moment& moment) {
  Parts& parts = *parts_;
  if (moment.poses.size() != parts.stage->solid_count) {
    throw std::invalid_argument("a moment needs a pose for each solid of the studio's world");
  }
  const auto entered = parts.enter();
  parts.stage->show(moment);
  if (parts.lays_stains) parts.stains->update(moment);
  parts.stage->stains.add(std::span(parts.stains->lasting()).subspan(parts.stage->stains.size()));
  const Carriers& carriers = parts.stains->carriers();
  parts.stage->carried_stains.replace(carriers.kept());
  parts.stage->film.replace(carriers.placed(parts.stains->film()));
  parts.stage->burns.replace(carriers.placed(marks_of(moment.burns)));
  std::vector<Picture> pictures;
  for (std::size_t k = 0; Parts::Station & station : parts.stations) {
    const Rig rig(parts.look.cameras[k++], station.start, parts.look.lights,
                  parts.stains->layout());
    Lighting lighting = rig.lighting(moment);
    if (station.has_rough_shadows) roughen_shadows(lighting);
    station.renderer->draw(rig.eye(moment), lighting);
    pictures.push_back(station.renderer->read());
  }
  return pictures;
}

Viewpoint Studio::viewpoint() const { return parts_->stations.front().start; }
void Studio::move_camera(const Viewpoint& viewpoint) { parts_->stations.front().start = viewpoint; }

void Studio::refit_camera(const CameraDefinition& camera, bool has_rough_shadows) {
  parts_->look.cameras.front() = camera;
  parts_->stations.front().has_rough_shadows = has_rough_shadows;
  const auto entered = parts_->enter();
  parts_->renew_renderer(0);
}

void Studio::set_look(const Look& look, double duration) {
  parts_->look = with_a_camera(look, parts_->stains->layout().definition);
  const auto entered = parts_->enter();
  parts_->place_cameras(duration);
}

void Studio::wipe() { restage(std::make_shared<Stains>(parts_->stains->layout())); }

void Studio::restage(std::shared_ptr<Stains> stains, bool keeps_cameras) {
  Parts& parts = *parts_;
  const auto entered = parts.enter();
  if (!keeps_cameras) parts.stations.clear();
  parts.stains = std::move(stains);
  const Layout& layout = parts.stains->layout();
  gl::Programs programs = std::move(parts.stage->programs);
  for (Parts::Station& station : parts.stations) station.renderer.reset();
  parts.stage.emplace(layout.definition, layout.origin).programs = std::move(programs);
  for (std::size_t k = 0; Parts::Station & station : parts.stations) {
    station.backdrop =
        Rig(parts.look.cameras[k], station.start, parts.look.lights, layout).backdrop();
    parts.renew_renderer(k++);
  }
}

std::vector<std::string> Studio::camera_names() const { return cruor::camera_names(parts_->look); }

}  // namespace cruor
