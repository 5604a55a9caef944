#pragma once

#include "render/legend.hpp"
#include "render/solid_passes.hpp"

namespace cruor {

/// Draws the particles as balls, coloured by material, speed or pressure.
class ParticlePasses {
 public:
  ParticlePasses(Stage& stage, const SolidPasses& solids, glm::ivec2 size,
                 const CameraDefinition& camera);

  void draw_layer(const LitView& view);

  /// Adds up the particles' optical depth, as a lamp sees it, in the framebuffer in use.
  void draw_optical_depth(const View& from_lamp, gl::Program& program) const;

  /// Draws them over what is in `image`.
  void shade(const LitView& view, const gl::Texture& image) const;

  const Layer& nearest() const { return layer_; }
  const ColorScale& scale() const { return scale_; }

 private:
  void upload();
  void draw_balls(const View& view, gl::Program& program) const;

  Stage& stage_;
  const SolidPasses& solids_;
  ColorScale scale_;
  bool scale_grows_;
  Layer layer_;
  gl::Texture shade_;
  gl::Table balls_;    ///< position and material; then the place on the scale
  gl::Table palette_;  ///< linear colours: each material's, or those along the scale
};

}  // namespace cruor
