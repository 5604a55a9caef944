#pragma once

#include <cstddef>
#include <cstdint>

#include "geometry/collider.hpp"
#include "geometry/grid.hpp"
#include "geometry/motion.hpp"
#include "physics/kernel.hpp"
#include "solver/control.hpp"
#include "solver/method.hpp"
#include "surgery/source.hpp"

// All that a pass can see. Every pointer here is into a back end's memory, which only passes read.
namespace cruor {

/// A vector and one more number. Neighbours are read as whole records, 16 bytes in one load.
template <class Real>
struct Packed {
  Vec3<Real> vector;
  Real scalar;
};

struct alignas(16) Record : Packed<float> {};

/// A particle's properties where they differ from its material's.
struct Blend {
  float viscosity, tension;
  float concentration;  ///< of its own material
};

/// The part of a sealed chamber's pressure that is left out of the solve, and the density that it
/// bears.
struct Buoyancy {
  float density, pressure;
  bool sealed;
};

/// The state that lasts from one step to the next.
struct Particles {
  static constexpr std::uint8_t removed = 255;  ///< as a material, until the next sort

  Record* position;   ///< and pressure
  Record* velocity;   ///< and a distance that no solid is nearer than
  float* warm_start;  ///< the pressure that the next solve starts from
  float* correction;  ///< DFSPH's second pressure
  std::uint32_t* id;
  std::uint8_t* material;

  // Each of these is null if no material needs it.
  Blend* blend;
  Record* displacement;  ///< from the rest shape
  Record* rotation;      ///< of the rest shape, as a quaternion
};

/// The particles in grid order. A step reads these, and writes `Particles` only as it ends.
struct Sorted {
  CellKey* unsorted_key;
  CellKey* key;
  int* origin;       ///< the index in `Particles`
  Record* position;  ///< and the pressure to start from
  Record* velocity;  ///< and viscosity
  float* clearance;
  float* correction;
  float* inverse_density;  ///< of the material at rest
  std::uint32_t* id;
  std::uint8_t* material;
  Blend* blend;
  Record* displacement;  ///< and the shape constraint's stiffness
  Record* rotation;
  float* shear_rate;
  Buoyancy* buoyancy;  ///< null if there are no other forces than gravity
};

/// Pressure and viscosity reach two spacings, and tension three.
enum class Reach { narrow, wide };

/// The lists of `width` consecutive particles are interleaved: a SIMD vector's, or a warp's. Slots
/// past a list's end, up to the longest beside it, hold the particle itself.
struct NeighbourLists {
  int* entries;
  int* count;
  int width, slots;
  float radius;
  const std::uint8_t* wanted;  ///< which particles have a list; null if all do

  /// The particle's first slot. Its others follow at steps of `width`.
  CRUOR_INLINE int* of(int particle) const {
    const int lane = particle & (width - 1);
    return entries + static_cast<std::ptrdiff_t>(particle - lane) * slots + lane;
  }

  CRUOR_INLINE bool has(int particle) const { return !wanted || wanted[particle] != 0; }

  template <class Test>
  CRUOR_INLINE void drop_if(int particle, Test test) const {
    int* list = of(particle);
    int& size = count[particle];
    for (int k = size - 1; k >= 0; --k) {
      if (!test(list[k * width])) continue;
      --size;
      list[k * width] = list[size * width];
      list[size * width] = particle;
    }
  }
};

struct Contact {
  float slope;  ///< of the walls' share of density, along the normal
  float drag;   ///< force per unit volume, for each m/s of sliding and Pa s
  float distance;
  float fresh;     ///< how much of what lies behind it is not also behind a nearer wall
  float adhesion;  ///< force per unit volume, along the normal
  int solid;
};

/// One of the walls near each particle.
struct ContactColumn {
  Record* limit;  ///< the normal, and the least speed along it that keeps the particle off the wall
  Contact* contact;
};

struct Contacts {
  int* count;
  ContactColumn column[Walls::most];
  Record* share;  ///< the walls' share of density: its gradient and its value
  float* rate;    ///< how fast their own motion raises it
  Record* drag;   ///< the sum of each one's drag times its velocity, and of the drags
};

/// The pressure solvers' working values.
struct Solve {
  Record* free;     ///< the velocity without pressure, and density over rest density
  Record* pressed;  ///< position and pressure
  Record* pushed;   ///< the velocity with pressure, before walls stop it
  Record* trial;    ///< where that leads: a position for PCISPH, a velocity for DFSPH; and pressure
  float* stiffness;  ///< Pa for each unit of compression
  float* change;     ///< of pressure, in the last iteration
};

/// What lies around each particle: gradients, and sums of the kernel.
struct Surroundings {
  Record* tagged;  ///< position, and the material's tag
  Record* like;    ///< over its own phase
  Record* all;     ///< over all phases. On the wide lists, over the other phases
};

/// Materials that mix are one phase. A tag holds both, as a float that a lane can compare.
CRUOR_INLINE float tag_of(int phase, int material) {
  return static_cast<float>(1024 * (phase + 1) + material);
}
CRUOR_INLINE int material_of(float tag) { return static_cast<int>(tag) % 1024; }
template <class Real>
CRUOR_INLINE auto same_phase(Real tag, Real other) {
  return abs(tag - other) < 512.0F;
}

struct SurfacePoint {
  Vec3f cohesion;  ///< force per unit volume
  Vec3f gradient;  ///< of the colour field
  float tension;
  float depth;  ///< under the surface

  // Where the surface meets a solid.
  int solid = 0;
  float line = 0;  ///< spacings of the contact line that this particle stands for, roughly
  Vec3f wall{};
  Vec3f pull{};  ///< of that much line, in N/m times spacings
};

struct Surface {
  std::uint8_t* outermost;
  std::uint8_t* near;  ///< whether the particle has a wide list
  float* other;        ///< the tag of another phase nearby, or 0
  SurfacePoint* point;
  Record* normal;     ///< and how much of a surface the particle is
  Record* curvature;  ///< in x, and in y how far it is enclosed by liquid; and that weight again
  float* smoothed;    ///< curvature
  Record* pull;       ///< of a contact line on the particle, and the solid that it is on
};

struct Bodies {
  static constexpr int widest = 18;

  int* parent;
  std::uint64_t* sums;
  int width;  ///< of a body's row of sums
};

/// The vectors of the conjugate gradients.
struct Viscous {
  Record* residual;   ///< and the inverse of the diagonal
  Record* direction;  ///< and viscosity
  Record* product;
};

struct Material {
  float density, viscosity, tension;
  int phase;
  float thickening = 0;  ///< how far the viscosity at rest exceeds the one above
  float thinning_time = 0, thinning_a = 0, thinning_exponent = 0;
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
  float wetting = 0;  ///< the cosine of the contact angle in air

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

/// Running totals that any particle may add to. They are integers, so order does not matter, and
/// each is spread over stripes, so that threads do not contend.
struct Totals {
  /// Units in a momentum of one particle's volume at 1 kg/m3 and 1 m/s, or its moment at a spacing.
  static constexpr float impulse_unit = 1024;

  std::uint64_t* stripes;
  int stripe_count, stride;
  int materials, drains;

  CRUOR_INLINE int escaped(int material) const { return material; }
  CRUOR_INLINE int drained(int material) const { return materials + material; }
  CRUOR_INLINE int drain(int index) const { return 2 * materials + index; }
  /// Three for the impulse, then three for its moment.
  CRUOR_INLINE int impulse(int solid) const { return 2 * materials + drains + 6 * solid; }
};

struct Settings {
  float spacing = 0;
  Kernel kernel;
  Grid grid;
  Bounds<float> domain;
  Vec3f gravity{};
  Vec3f walled_gravity{};  ///< the part that is not along a periodic axis, so that pressure can
                           ///< bear it
  std::uint64_t seed = 0;
  PressureMethod method = PressureMethod::pcisph;
  float tolerance = 0;
  float longest_step = 0;      ///< s, that the materials and the user allow
  float explicit_step = huge;  ///< the longest for explicit viscosity
  bool has_tension = false, thins = false, mixes = false, keeps_shape = false;
  bool several_liquids = false;
  float parting_pressure = 0;  ///< Pa with which cohesion draws two liquids apart, at most
  bool solids_move = false;
  bool settling = false;  ///< a step only eases overlaps, and no time passes

  CRUOR_INLINE bool has_forces() const { return has_tension || keeps_shape || several_liquids; }

  /// Implicit viscosity is worth its cost once it doubles the step.
  CRUOR_INLINE bool is_implicit(double step) const { return step > 2 * explicit_step; }
};

struct State {
  Settings settings;
  Control* control;
  int capacity;  ///< of each array over particles; a multiple of any lane count
  Particles particles;
  Sorted sorted;
  NeighbourLists lists, wide_lists;
  Contacts contacts;
  Solve solve;
  Surroundings survey;
  Surface surface;
  Bodies bodies;
  Viscous viscous;
  Record* force;  ///< per unit volume, of tension, shape and buoyancy; null if there are none
  Totals totals;
  List<const Material> materials;
  const Interface* interfaces;
  List<Solid> solids;
  List<Source> sources;
  List<const Collider> drains;
  List<PressureProbe> probes;

  CRUOR_INLINE const NeighbourLists& lists_of(Reach reach) const {
    return reach == Reach::narrow ? lists : wide_lists;
  }
};

}  // namespace cruor
