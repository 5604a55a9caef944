#pragma once

#include <optional>
#include <vector>

#include "render/backdrop.hpp"
#include "render/layer.hpp"
#include "render/stage.hpp"

namespace cruor {

/// Draws the solids, their shadows and their stains. Texturing is by far the dearest pass, so its
/// results are kept for as long as the camera, the lamps and the solids are still.
class SolidPasses {
 public:
  SolidPasses(Stage& stage, glm::ivec2 size, const Backdrop& backdrop);

  void update(const LitView& view);

  /// How much of each lamp, and in alpha of the room, reaches the surfaces in `receivers`.
  /// The room is hidden by what is in `occluders`, within `reach` metres.
  void find_shade(const LitView& view, const Layer& receivers, const Layer& occluders, double reach,
                  const gl::Texture& output) const;

  /// Runs ground.frag.glsl, which is in use, on the kept buffers.
  void draw_ground(gl::Program& program, const gl::Texture& output) const;

  /// Then adds the light of the wet film that liquid has just left.
  void draw_film(const LitView& view, const gl::Texture& output) const;

  /// Blends in the glass that lies behind the nearest liquid, or else that in front of it.
  void draw_glass(const LitView& view, const Layer& liquid, bool behind,
                  const gl::Texture& output) const;

  const Layer& layer() const { return layer_; }
  const gl::Texture& key_shadow_map() const { return shadow_maps_.front(); }

 private:
  void draw_shadow_maps(const LitView& view);
  void draw_layer(const LitView& view);
  void draw_textures(const LitView& view);
  void draw_marks(const View& view, const MarkTable& marks, std::size_t first,
                  const gl::Texture& output) const;
  void draw_floor(const LitView& view, gl::Program& program) const;

  Stage& stage_;
  Backdrop backdrop_;
  std::optional<Stage::Solid> floor_;
  std::vector<gl::Texture> shadow_maps_;
  Layer layer_;
  gl::Texture shade_, fill_, key_, gloss_, stains_, burns_, film_, film_mask_;
  std::vector<glm::dmat4> drawn_for_;
  std::size_t stains_drawn_ = 0;
};

}  // namespace cruor
