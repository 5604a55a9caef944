#pragma once

#include "math/bounds.hpp"
#include "math/pose.hpp"
#include "render/program.hpp"
#include "render/viewpoint.hpp"

namespace cruor {

inline glm::dvec3 to_glm(Vec3d a) { return {a.x, a.y, a.z}; }

/// The matrix for floats that are relative to `origin`, in a body at `pose`.
glm::dmat4 model_matrix(Vec3d origin, const Pose<double>& pose = {});

/// A viewpoint as matrices. They are composed in doubles, so that shaders see only small numbers:
/// metres from the eye, which looks along -z.
struct View {
  View(const Viewpoint& from, glm::ivec2 samples);

  /// Sets the uniforms of view.glsl.
  gl::Program& apply(gl::Program& program) const;

  /// The samples that a box may cover, as x, y, width and height, with a margin.
  glm::ivec4 rectangle(const Bounds<double>& box, int margin) const;

  Viewpoint eye;
  glm::ivec2 size;
  double near, far;
  glm::dmat4 from_world, projection;
};

/// A view with its lamps.
struct LitView : View {
  LitView(const Viewpoint& from, glm::ivec2 samples, Lighting lamps, Vec3d upwards);

  /// Also sets the uniforms of lighting.glsl.
  gl::Program& apply(gl::Program& program) const;

  int lamp_count() const { return static_cast<int>(lighting.lamps.size()); }

  /// From this view's space to the clip space of another.
  glm::dmat4 to_clip_of(const View& other) const;

  Lighting lighting;
  std::vector<View> shadow_views;
  Vec3d up;
};

}  // namespace cruor
