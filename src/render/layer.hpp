#pragma once

#include "render/gl.hpp"

namespace cruor {

/// The position and normal buffers of one surface in each sample, in the camera's space.
struct Layer {
  explicit Layer(glm::ivec2 size)
      : place(size, GL_RG32F), normal(size, GL_RGBA16F), depth(size, GL_DEPTH_COMPONENT32F) {}

  void clear(const gl::Canvas& canvas) const {
    canvas.clear(place);
    canvas.clear(depth, glm::vec4(1));
  }

  /// Metres along the axis, from which the sample's ray gives the position; then 1 + the index of
  /// the object. Both are 0 where there is nothing, and the second is 0 on the backdrop.
  gl::Texture place;
  gl::Texture normal;  ///< and a liquid's concentration, or a particle's place on the colour scale
  gl::Texture depth;
};

}  // namespace cruor
