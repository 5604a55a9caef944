#pragma once

#include "geometry/collider.hpp"
#include "geometry/motion.hpp"

// A scene's elements, as passes read them.
namespace cruor {

struct Material {
  float density, viscosity, tension;
  int phase;
  float thickening = 0;  ///< how far the viscosity at rest exceeds the one above
  float thinning_time = 0, thinning_a = 0, thinning_exponent = 0;
  float clotting_rate = 0;  ///< 1/s; a material that never clots by itself may still coagulate
  bool coagulates = false;
  float shape_stiffness = 0, shape_fading = 0;  ///< Pa/m2, and 1/s
  float ballast = 0;  ///< kg/m3 of a gas's `density` that is only inertia, and has no weight
};

struct Interface {
  float tension;  ///< the share that the first of the two pulls with
  float wetting;  ///< the cosine of the contact angle, through the first of the two
};

/// The present move of a mesh that deforms.
struct Deformation {
  double start = 0, seconds = 1;
  float top_speed = 0;                ///< of any vertex
  std::uint64_t* impulses = nullptr;  ///< three for each vertex, in the units of `Totals`
  bool renewed = false;  ///< whether its triangles are new, so that no clearance from it holds
  float rate = 0;        ///< the share of the move that the step under way does, each second

  CRUOR_INLINE float share_at(double time) const {
    return static_cast<float>(clamp((time - start) / seconds, 0.0, 1.0));
  }
};

/// The triangle of a mesh that is nearest to a point, or -1 if none is within `reach`.
CRUOR_LOCAL int nearest_face(const Bvh& mesh, Vec3f point, float reach = huge) {
  return mesh.nearest(point, reach);
}

struct Solid {
  Collider shape;
  Bounds<float> bounds;
  Motion motion;  ///< a solid that deforms has none
  bool slip = false;
  bool is_tool = false;
  bool is_felt = false;  ///< by a haptic channel
  float wetting = 0;     ///< the cosine of the contact angle in air

  Pose<float> now, next;  ///< at the start and the end of the step
  Vec3f pivot{}, velocity{}, spin{};
  Motion::Pace pace;  ///< at most, in the step to come

  Deformation deformation;
  Collider next_shape;  ///< at the end of the step, where `shape` is at its start

  CRUOR_INLINE bool deforms() const { return deformation.impulses != nullptr; }

  CRUOR_INLINE Vec3f to_local(Vec3f point) const {
    return motion.count > 0 ? now.to_local(point) : point;
  }
  /// The fastest that it may carry a point in the step to come.
  CRUOR_INLINE float pace_at(Vec3f point) const {
    return pace.linear + pace.angular * length(point - pivot);
  }
  /// If it deforms, the point goes with the nearest triangle, which `face` saves searching for.
  CRUOR_INLINE Vec3f velocity_at(Vec3f point, int face = -1) const {
    if (motion.moves()) return velocity + cross(spin, point - pivot);
    if (deformation.rate == 0) return {};
    if (face < 0) face = nearest_face(shape.mesh, point);
    if (face < 0) return {};
    return deformation.rate * shape.mesh.shift_over(face, point);
  }
};

struct PressureProbe {
  Vec3f position;
  double impulse;  ///< Pa s so far
};

template <class T>
struct List {
  T* items = nullptr;
  int count = 0;

  CRUOR_INLINE T& operator[](int index) const { return items[index]; }
  CRUOR_INLINE T* begin() const { return items; }
  CRUOR_INLINE T* end() const { return items + count; }
};

}  // namespace cruor
