#include "render/particle_passes.hpp"

#include <algorithm>

namespace cruor {
namespace {

constexpr double ball_radius = 0.52;  ///< in spacings
constexpr int scale_steps = 256;
constexpr int clot_steps = 8;  ///< shades of each material, from fresh to clotted
constexpr double clot_darkening = 0.8;

/// The colour of a little of the liquid: its own hue, at a strength that shows shape.
Vec3d swatch(const Optics& optics) {
  const double depth = (optics.scattering > 0 ? 4.5 : 2.8) / largest(optics.absorption);
  const Vec3d passed{std::exp(-depth * optics.absorption.x), std::exp(-depth * optics.absorption.y),
                     std::exp(-depth * optics.absorption.z)};
  return (optics.scattering > 0 ? 0.5 : 0.8) * passed;
}

}  // namespace

ParticlePasses::ParticlePasses(Stage& stage, const SolidPasses& solids, glm::ivec2 size,
                               const CameraDefinition& camera)
    : stage_(stage),
      solids_(solids),
      scale_{camera.color_by.value_or(ColorBy::material), camera.color_max.value_or(1e-3)},
      scale_grows_(!camera.color_max),
      layer_(size),
      shade_(size, GL_RGBA8) {
  std::vector<glm::vec4> colors;
  if (scale_.quantity == ColorBy::material) {
    for (const Optics& optics : stage.optics) {
      for (int step = 0; step < clot_steps; ++step) {
        colors.emplace_back(to_glm((1 - clot_darkening * step / (clot_steps - 1)) * swatch(optics)),
                            1);
      }
    }
  } else {
    for (int step = 0; step < scale_steps; ++step) {
      colors.emplace_back(to_glm(linear(scale_color(step / (scale_steps - 1.0)))), 1);
    }
  }
  palette_.fill(colors);
}

void ParticlePasses::upload() {
  const std::span<const Particle> particles = stage_.moment.particles;
  const auto value_of = [&](const Particle& particle) {
    return scale_.quantity == ColorBy::speed ? length(particle.velocity) : particle.pressure;
  };
  if (scale_grows_ && !particles.empty()) {
    std::vector<float> values(particles.size());
    std::ranges::transform(particles, values.begin(), value_of);
    const auto high = values.end() - 1 - std::ssize(values) / 50;
    std::ranges::nth_element(values, high);
    if (*high > scale_.top) scale_.top = round_up(*high);
  }
  std::vector<glm::vec4> rows;
  rows.reserve(2 * particles.size());
  for (const Particle& particle : particles) {
    const double step = (scale_steps - 1) * clamp(value_of(particle) / scale_.top, 0.0, 1.0);
    rows.emplace_back(to_glm(particle.position - stage_.origin), 1 + particle.material);
    const double shade = clot_steps * particle.material + (clot_steps - 1.0) * particle.clot;
    rows.emplace_back(std::round(scale_.quantity == ColorBy::material ? shade : step));
  }
  balls_.fill(rows);
}

void ParticlePasses::draw_balls(const View& view, gl::Program& program) const {
  view.apply(program)
      .set("to_view", view.from_world * model_matrix(stage_.origin))
      .set("balls", balls_.texture())
      .set("radius", ball_radius * stage_.spacing);
  stage_.canvas.draw_sprites(0, stage_.moment.particles.size());
}

void ParticlePasses::draw_layer(const LitView& view) {
  upload();
  layer_.clear(stage_.canvas);
  stage_.canvas.draw_to({&layer_.place, &layer_.normal, &layer_.depth});
  const gl::Enabled test(GL_DEPTH_TEST);
  draw_balls(view,
             stage_.programs.use("ball", "ball_layer").set("solid_places", solids_.layer().place));
}

void ParticlePasses::draw_optical_depth(const View& from_lamp, gl::Program& program) const {
  draw_balls(from_lamp, program);
}

void ParticlePasses::shade(const LitView& view, const gl::Texture& image) const {
  solids_.find_shade(view, layer_, layer_, 2.5 * stage_.spacing, shade_);
  view.apply(stage_.programs.use("cover", "ball", {{"LAMPS", view.lamp_count()}}))
      .set("places", layer_.place)
      .set("normals", layer_.normal)
      .set("shades", shade_)
      .set("palette", palette_.texture());
  stage_.canvas.cover_drawn(layer_.depth, image);
}

}  // namespace cruor
