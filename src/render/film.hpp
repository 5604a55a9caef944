#pragma once

#include "render/layer.hpp"
#include "render/look.hpp"
#include "render/picture.hpp"
#include "render/stage.hpp"

namespace cruor {

/// Turns samples of light into pixels: anti-aliasing, depth of field and tone mapping.
class Film {
 public:
  Film(Stage& stage, const CameraDefinition& camera);

  void develop(const View& view, const gl::Texture& image, const Layer& solids,
               const Layer& liquid);

  /// `liquid_materials` gives the material of each object in the liquid's layer.
  Picture read(const Layer& solids, const Layer& liquid,
               const std::vector<int>& liquid_materials) const;

  const gl::Texture& print() const { return print_; }

 private:
  Stage& stage_;
  CameraDefinition camera_;
  gl::Texture negative_, glare_, print_, survey_;
};

}  // namespace cruor
