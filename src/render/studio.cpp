#include "render/studio.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "render/appearances.hpp"
#include "render/framing.hpp"
#include "render/headless_context.hpp"
#include "render/renderer.hpp"
#include "render/rig.hpp"
#include "render/stains.hpp"

namespace cruor {
namespace {

constexpr double endoscope_fov = 60 * pi / 180;

WorldDefinition with_appearances(WorldDefinition world) {
  complete_appearances(world);
  return world;
}

Look with_a_camera(Look look, const WorldDefinition& world) {
  check_look(look, world);
  if (look.cameras.empty()) look.cameras.emplace_back().name = "camera";
  return look;
}

}  // namespace

struct Studio::Parts {
  Parts(const WorldDefinition& world, const Look& given, double duration)
      : look(with_a_camera(given, world)),
        layout(with_appearances(world)),
        stains(layout),
        stage(layout.definition, layout.origin) {
    std::optional<Action> action;
    for (const CameraDefinition& camera : look.cameras) {
      Viewpoint start;
      if (camera.position && camera.target) {
        start = {*camera.position, *camera.target, camera.up.value_or(stage.up),
                 camera.fov.value_or(camera.on.empty() ? usual_fov : endoscope_fov)};
      } else {
        if (!action) action = rehearse(layout, duration);
        start = frame_action(camera, *action, layout);
      }
      const Rig& rig = rigs.emplace_back(camera, start, look.lights, layout);
      renderers.emplace_back(stage, camera, rig.backdrop());
    }
    context.release();
  }

  /// The members that follow the context are deleted in it.
  ~Parts() { context.make_current(); }

  Look look;
  HeadlessContext context;
  Layout layout;
  Stains stains;
  Stage stage;
  std::deque<Rig> rigs;
  std::deque<Renderer> renderers;
};

Studio::Studio(const World& world, const Look& look, double duration)
    : parts_(std::make_unique<Parts>(world.definition(), look, duration)) {}
Studio::Studio(Studio&&) noexcept = default;
Studio& Studio::operator=(Studio&&) noexcept = default;
Studio::~Studio() = default;

std::vector<Picture> Studio::shoot(World& world, const SurfaceOptions& options) {
  const bool wants_surfaces =
      std::ranges::count(parts_->look.cameras, LiquidView::surface, &CameraDefinition::view) > 0;
  return shoot(world, wants_surfaces ? world.surfaces(options) : std::vector<SurfaceMesh>());
}

std::vector<Picture> Studio::shoot(const World& world, const std::vector<SurfaceMesh>& surfaces) {
  std::vector<Pose<double>> poses(world.definition().solids.size());
  for (std::size_t solid = 0; solid < poses.size(); ++solid) poses[solid] = world.solid_pose(solid);
  return shoot({world.time(), poses, world.particles(), surfaces});
}

std::vector<Picture> Studio::shoot(const Moment& moment) {
  Parts& parts = *parts_;
  if (moment.poses.size() != parts.stage.solid_count) {
    throw std::invalid_argument("a moment needs a pose for each solid of the studio's world");
  }
  if (!parts.context.make_current()) throw std::runtime_error("the OpenGL context was lost");
  parts.stage.show(moment);
  parts.stage.stains.add(parts.stains.update(moment));
  parts.stage.film.clear();
  parts.stage.film.add(parts.stains.film());
  std::vector<Picture> pictures;
  for (std::size_t k = 0; k < parts.rigs.size(); ++k) {
    parts.renderers[k].draw(parts.rigs[k].eye(moment), parts.rigs[k].lighting(moment));
    pictures.push_back(parts.renderers[k].read());
  }
  parts.context.release();
  return pictures;
}

std::vector<std::string> Studio::camera_names() const {
  std::vector<std::string> names(parts_->look.cameras.size());
  std::ranges::transform(parts_->look.cameras, names.begin(), &CameraDefinition::name);
  return names;
}

}  // namespace cruor
