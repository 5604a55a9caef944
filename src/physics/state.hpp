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

/// The state that lasts from one step to the next.
struct Particles {
  static constexpr std::uint8_t removed = 255;  ///< as a material, until the next sort

  Record* position;   ///< and pressure
  Record* velocity;   ///< and a distance that no solid is nearer than
  float* warm_start;  ///< the pressure that the next solve starts from
  float* correction;  ///< DFSPH's second pressure
  std::uint32_t* id;
  std::uint8_t* material;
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
};

/// The lists of `width` consecutive particles are interleaved: a SIMD vector's, or a warp's. Slots
/// past a list's end, up to the longest beside it, hold the particle itself.
struct NeighbourLists {
  int* entries;
  int* count;
  int width, slots;

  /// The particle's first slot. Its others follow at steps of `width`.
  CRUOR_INLINE int* of(int particle) const {
    const int lane = particle & (width - 1);
    return entries + static_cast<std::ptrdiff_t>(particle - lane) * slots + lane;
  }
};

struct Contact {
  float slope;  ///< of the walls' share of density, along the normal
  float drag;   ///< force per unit volume, for each m/s of sliding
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

struct Material {
  float density, viscosity;
};

struct Solid {
  Collider shape;
  Bounds<float> bounds;
  Motion motion;
  bool slip = false;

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
  std::uint64_t seed = 0;
  PressureMethod method = PressureMethod::pcisph;
  float tolerance = 0;
  float longest_step = 0;  ///< s, that viscosity and the user allow
  bool solids_move = false;
  bool settling = false;  ///< a step only eases overlaps, and no time passes
};

struct State {
  Settings settings;
  Control* control;
  int capacity;  ///< of each array over particles; a multiple of any lane count
  Particles particles;
  Sorted sorted;
  NeighbourLists lists;
  Contacts contacts;
  Solve solve;
  Totals totals;
  List<const Material> materials;
  List<Solid> solids;
  List<Source> sources;
  List<const Collider> drains;
  List<PressureProbe> probes;
};

}  // namespace cruor
