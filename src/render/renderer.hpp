#pragma once

#include <optional>

#include "render/film.hpp"
#include "render/liquid_passes.hpp"
#include "render/particle_passes.hpp"

namespace cruor {

/// Draws a stage for one camera, in the current OpenGL 4.1 context, which is in its default state.
/// It takes the camera's settings, but is told where the camera stands for each picture.
class Renderer {
 public:
  Renderer(Stage& stage, const CameraDefinition& camera, const Backdrop& backdrop);
  Renderer(const Renderer&) = delete;

  /// Leaves the picture in `texture()`. There is at least one lamp.
  void draw(const Viewpoint& eye, const Lighting& lighting);

  const gl::Texture& texture() const { return film_.print(); }
  Picture read() const;

  /// The buffers of the nearest liquid.
  const Layer& liquid_layer() const;

 private:
  void draw_liquid_shadow(const View& from_lamp);
  void draw_ground(const LitView& view, const std::optional<View>& from_lamp);

  Stage& stage_;
  CameraDefinition camera_;
  Backdrop backdrop_;
  gl::Texture image_, optical_depth_, liquid_shadow_;
  SolidPasses solids_;
  std::optional<LiquidPasses> liquids_;
  std::optional<ParticlePasses> particles_;
  Film film_;
};

}  // namespace cruor
