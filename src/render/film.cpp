#include "render/film.hpp"

namespace cruor {

Film::Film(Stage& stage, const CameraDefinition& camera) : stage_(stage), camera_(camera) {
  const glm::ivec2 size(camera.resolution[0], camera.resolution[1]);
  negative_ = {size, GL_RGBA16F, GL_LINEAR};
  glare_ = {size / 4, GL_RGBA16F, GL_LINEAR};
  print_ = {size, GL_RGBA8};
  if (camera.depth || camera.mask) survey_ = {size, GL_RG32F};
}

void Film::develop(const View& view, const gl::Texture& image, const Layer& solids,
                   const Layer& liquid) {
  const bool blurs = camera_.aperture > 0;
  const double focus = camera_.focus.value_or(view.eye.distance());
  const double pixel_at_focus = 2 * focus * std::tan(view.eye.fov / 2) / print_.size.y;
  stage_.canvas.draw_to({&negative_});
  stage_.programs.use("cover", "resolve", {{"SAMPLES", camera_.supersampling}, {"BLUR", blurs}})
      .set("image", image)
      .set("solid_places", solids.place)
      .set("liquid_places", liquid.place)
      .set("gain", std::exp2(camera_.exposure))
      .set("focus", focus)
      .set("far_blur", camera_.aperture / 2 / pixel_at_focus);
  stage_.canvas.cover();

  stage_.canvas.draw_to({&glare_});
  stage_.programs.use("cover", "glare")
      .set("negative", negative_)
      .set("size", glm::dvec2(glare_.size));
  stage_.canvas.cover();

  stage_.canvas.draw_to({&print_});
  stage_.programs.use("cover", "print", {{"BLUR", blurs}})
      .set("negative", negative_)
      .set("glare", glare_);
  stage_.canvas.cover();
}

Picture Film::read(const Layer& solids, const Layer& liquid,
                   const std::vector<int>& liquid_materials) const {
  Picture picture{print_.size.x, print_.size.y,
                  stage_.canvas.read<std::uint8_t>(print_, GL_RGB, 3)};
  if (!camera_.depth && !camera_.mask) return picture;

  stage_.canvas.draw_to({&survey_});
  stage_.programs.use("cover", "survey", {{"SAMPLES", camera_.supersampling}})
      .set("solid_places", solids.place)
      .set("liquid_places", liquid.place);
  stage_.canvas.cover();
  const std::vector<float> places = stage_.canvas.read<float>(survey_, GL_RG, 2);
  for (std::size_t k = 0; k < places.size(); k += 2) {
    if (camera_.depth) picture.depth.push_back(places[k]);
    if (!camera_.mask) continue;
    const int object = static_cast<int>(places[k + 1]);
    picture.mask.push_back(object >= 0 ? object
                                       : stage_.solid_count + 1 + liquid_materials.at(-object - 1));
  }
  return picture;
}

}  // namespace cruor
