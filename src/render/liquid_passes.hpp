#pragma once

#include <deque>

#include "render/solid_passes.hpp"

namespace cruor {

/// Draws the liquids' surfaces. Each ray's way is peeled into layers (Everitt 2001), a layer being
/// one stretch inside one liquid, and they are shaded from the farthest to the nearest.
class LiquidPasses {
 public:
  LiquidPasses(Stage& stage, const SolidPasses& solids, glm::ivec2 size, bool filter_normals);

  void peel(const LitView& view);

  /// Adds up each liquid's optical depth, as a lamp sees it, in the framebuffer in use.
  void draw_optical_depth(const View& from_lamp, gl::Program& program) const;

  /// Draws the layers over what is in `image`.
  void shade(const LitView& view, const gl::Texture& image);

  const Layer& nearest() const { return stretches_.front().entry; }

 private:
  struct Stretch {
    explicit Stretch(glm::ivec2 size) : entry(size), clot(size, GL_R8), exit(size, GL_RGBA32F) {}

    Layer entry;
    gl::Texture clot;  ///< at the entry
    gl::Texture exit;  ///< metres along the axis, concentration, and the normal's x and y
  };

  bool draw_entries(const LitView& view, std::size_t k);
  bool enter_at_lens(const LitView& view);
  void draw_exits(const LitView& view, const Stretch& stretch);
  void filter(const LitView& view, const Layer& layer);
  void draw_liquids(const View& view, gl::Program& program) const;

  Stage& stage_;
  const SolidPasses& solids_;
  bool filter_normals_;
  std::deque<Stretch> stretches_;
  std::size_t stretch_count_ = 0;
  glm::ivec4 rectangle_{};  ///< of the samples that liquid may cover
  gl::Texture scratch_, exit_depth_, shade_;
  gl::Name query_;
};

}  // namespace cruor
