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
};

struct Interface {
  float tension;  ///< the share that the first of the two pulls with
  float wetting;  ///< the cosine of the contact angle, through the first of the two
};

struct Solid {
  Collider shape;
  Bounds<float> bounds;
  Motion motion;
  bool slip = false;
  bool is_tool = false;
  bool is_felt = false;  ///< by a haptic channel
  float wetting = 0;     ///< the cosine of the contact angle in air

  Pose<float> now, next;  ///< at the start and the end of the step
  Vec3f pivot{}, velocity{}, spin{};
  Motion::Pace pace;  ///< at most, in the step to come

  CRUOR_INLINE Vec3f to_local(Vec3f point) const {
    return motion.count > 0 ? now.to_local(point) : point;
  }
  CRUOR_INLINE Vec3f velocity_at(Vec3f point) const {
    return motion.moves() ? velocity + cross(spin, point - pivot) : Vec3f{};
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
