#pragma once

#include "math/vec3.hpp"

namespace cruor {

inline constexpr float body_temperature = 310.15F, boiling_warmth = 63;  ///< K, and K above it

/// Of blood and soft tissue alike; recalled.
inline constexpr float heat_capacity = 3.8e6F;      ///< J/(m3 K)
inline constexpr float heat_diffusivity = 1.4e-7F;  ///< m2/s

/// Heat damage accrues at A exp(-E / R T), above 43 C. At 1, 63 % of the protein is denatured.
struct Arrhenius {
  float log_factor;  ///< of A in 1/s
  float energy;      ///< J/mol

  CRUOR_INLINE float rate(float warmth) const {
    return warmth > 6 ? ::expf(log_factor - energy / (8.314F * (body_temperature + warmth))) : 0;
  }

  static CRUOR_INLINE Arrhenius liver() { return {91.80F, 257.7e3F}; }
  static CRUOR_INLINE Arrhenius vessel_wall() { return {146.79F, 430e3F}; }
};

/// How far blood has clotted at an age, in units of its clotting time. For 6 minutes, that runs
/// over the normal range of 4.2 to 8.7 (PMC6816840).
CRUOR_INLINE float clot_at_age(double age) { return ramp(static_cast<float>(age), 0.7F, 1.45F); }

/// What a particle passes on to its neighbours.
struct Influence {
  float warmth = 0;  ///< K above the body's temperature
  short hops = 0;    ///< from clot to clot to the solid that holds it; 0 if nothing does
  short solid = 0;
};

/// What heat and time have done to a particle.
struct Condition : Influence {
  double age = 0;      ///< at rest, in units of its clotting time
  float damage = 0;    ///< by heat
  Vec3f strain{};      ///< how far it has been pushed from where it is held
  float weakness = 0;  ///< how much of its power to clot dilution has taken

  CRUOR_INLINE float clot() const { return max(clot_at_age(age), min(0.5F * damage, 1.0F)); }
};

/// What a solid does to a particle other than by touching it.
struct Grip {
  Vec3f force{};  ///< per unit volume
  int solid = -1;
  int intake = -1;  ///< a tool's index times its number of shells, plus the shell that this is in
};

}  // namespace cruor
