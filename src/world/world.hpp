#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backend/execution.hpp"
#include "eye/readings.hpp"
#include "math/pose.hpp"
#include "surface/surface_mesh.hpp"
#include "surgery/blockage.hpp"
#include "surgery/haptics.hpp"
#include "world/definition.hpp"
#include "world/operation.hpp"

namespace cruor {

struct Layout;
struct SavedState;
struct DeviceParticles;

struct Particle {
  Vec3d position;         ///< m
  Vec3f velocity;         ///< m/s
  float pressure;         ///< Pa, above ambient
  float viscosity;        ///< Pa s, as shear and dilution have left it
  float concentration;    ///< the share of its own material in the mixture around it
  std::uint32_t id;       ///< never reused
  std::uint8_t material;  ///< an index into the definition's materials
  float clot = 0;         ///< 0 for fresh blood, and 1 for a clot
  float temperature = 0;  ///< K
};

/// Where one material has gone, in particles of spacing^3 each, so that it balances exactly:
/// initial + emitted = present + suctioned + drained + escaped.
struct LedgerRow {
  std::uint64_t initial = 0, emitted = 0, present = 0, suctioned = 0, drained = 0, escaped = 0;
};

/// A spot that cautery has left on a solid.
struct Burn {
  int solid;
  Vec3d position;  ///< m, on the solid as it was defined
  double radius;   ///< m
  float degree;    ///< up to 0.5 it blanches, and from there to 1 it chars
};

/// A deformable solid as it is now.
struct DeformedSolid {
  std::size_t solid = 0;
  std::uint64_t version = 0;  ///< all but the mesh's vertices change only with this
  TriangleMesh mesh;
  std::vector<Vec3d> rest;       ///< where each vertex was in the solid as it was defined
  std::vector<SurfaceTag> tags;  ///< of each vertex, if it is a tissue
  std::vector<VesselRun> vessels;
};

/// The way from a solid's surface to a point.
struct NearestPoint {
  Vec3d normal;     ///< out of the solid; that of an open mesh faces the point
  double distance;  ///< m; negative inside
};

/// Each list is in the definition's order. Pressures and wrenches are means since the last
/// readings.
struct Readings {
  std::vector<double> source_volumes;  ///< m3 emitted so far
  std::vector<double> drain_volumes;   ///< m3 taken so far
  std::vector<double> probes;          ///< Pa, m or m3; a level is NaN where there is no liquid
  std::vector<Wrench> solids;
  std::vector<double>
      tool_volumes;  ///< m3 sucked up or aspirated so far; irrigation is among the sources
  std::vector<Wrench> from_tissue;  ///< on each solid, now; `solids` has only the liquid's
  Operation operation;
  std::optional<EyeReadings> eye;   ///< as it is now, but for shear, which is a mean
  std::vector<Blockage> blockages;  ///< of each source
};

struct Statistics {
  std::uint64_t steps = 0;
  std::uint64_t particle_steps = 0;
  std::uint64_t particles = 0;
  std::size_t memory = 0;  ///< bytes set aside in the back end; the pages of some are never touched
  double mean_pressure_iterations = 0;
  double mean_compression = 0;
  double particle_seconds = 0;  ///< what the mean compression is weighted by
  std::uint64_t retries = 0;    ///< steps that were called off, and taken again shorter
};

enum class Rate { flow_rate, pressure, power };

/// One simulation. Worlds share nothing; each is used from one thread at a time.
class World {
 public:
  /// Throws InputError if the definition is unusable, or needs more memory than there is.
  explicit World(const WorldDefinition& definition, const Execution& execution = {});

  /// Goes on from a state that `save` gave, with the same bits as the world that gave it. In a
  /// `changed` definition, each entry takes the state of its name, and one with none starts afresh.
  World(const SavedState& state, const std::optional<WorldDefinition>& changed,
        const Execution& execution);

  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Moves on by `interval` seconds, in as many steps as that takes. `keep_going` is asked between
  /// steps; if it says no, this returns false and the world stays valid at an earlier time. So it
  /// does if a step fails at every length, which throws `Unstable`.
  bool advance(double interval, const std::function<bool()>& keep_going = {});
  bool advance_to(double end, const std::function<bool()>& keep_going = {});

  /// The definition with every default filled in, every material in use listed, and after the other
  /// solids and sources, those of the tissues and then those of the tools.
  const WorldDefinition& definition() const;

  const Layout& layout() const;

  SavedState save() const;

  /// Becomes such a world. Haptic channels go on with the solids of their names.
  void restore(const SavedState& state, const std::optional<WorldDefinition>& changed = {});

  /// Goes on with another definition, and pours some fluids. The indices of solids, sources and
  /// tools may change, but not those of materials. `spacing` and `fluids` may not differ.
  void redefine(const WorldDefinition& changed, std::span<const FluidDefinition> poured = {});

  /// Counts the times that the world has been restored or redefined, which ends the life of what
  /// `definition` gave. The next two may redefine it, for a new material or a larger domain.
  std::uint64_t edition() const;

  /// Fills what is free of solids and liquid in a shape. This and the next return how many
  /// particles they added: `initial` in the ledger at time 0, and later `emitted`.
  std::size_t pour(const FluidDefinition& fluid);

  /// Their overlaps are eased first. `velocities` may be empty.
  std::size_t add_particles(const std::string& material, std::span<const Vec3d> positions,
                            std::span<const Vec3d> velocities = {});

  /// Removes the liquid in a shape, or all of it, and books it as drained. An empty name means
  /// every material. Returns how many particles that was.
  std::size_t remove_liquid(const std::optional<Shape>& shape, const std::string& material = {});

  double time() const;
  std::vector<Particle> particles() const;
  DeviceParticles device_particles() const;
  std::vector<LedgerRow> ledger() const;  ///< a row for each material
  Statistics statistics() const;
  Readings take_readings();
  Operation operation() const;

  /// A surface for each liquid in use, in the order of the materials; those that mix share one.
  std::vector<SurfaceMesh> surfaces(const SurfaceOptions& options = {});

  /// Takes a point of a solid's shape, as defined, to where it is now.
  Pose<double> solid_pose(std::size_t solid) const;
  std::vector<Pose<double>> solid_poses() const;

  /// Takes a solid or a tool's body to a pose in `seconds`, pushing liquid as it goes, and leaves
  /// it there. It drops its keyframes. This and all that change the world throw InputError,
  /// and change nothing, if a value is unusable.
  void move_solid(std::size_t solid, const Pose<double>& pose, double seconds);

  /// Puts it there at once, with no sweep and no speed. Liquid that it lands in is eased out.
  void teleport_solid(std::size_t solid, const Pose<double>& pose);

  /// Takes each vertex of a deformable solid straight to a new place in `seconds`, pushing liquid
  /// as it goes, and leaves it there. It drops its sequence.
  void deform_solid(std::size_t solid, std::span<const Vec3d> vertices, double seconds);

  /// Gives it new triangles at once, as after a cut. `rest` is where each vertex was in the solid
  /// as it was defined; if it is empty, each is taken to go with the nearest of the old surface.
  void remesh_solid(std::size_t solid, const TriangleMesh& mesh, std::span<const Vec3d> rest = {});

  /// Scales a tool's or a source's flow or power from now on, from 0 to 1, in place of its keys.
  /// It still works only between its `start` and `stop`.
  void set_activation(const std::string& name, double value);

  /// Sets a source's or a tool's flow in m3/s, a source's pressure in Pa, or a cautery's power in
  /// W.
  void set_rate(const std::string& name, Rate rate, double value);

  /// In m/s2. With an eye it is the room's, along -y.
  void set_gravity(Vec3d gravity);

  /// Takes the density, the viscosity with its curve, and the surface tension from `values`.
  void set_material(std::size_t material, const MaterialDefinition& values);

  /// A channel from which one other thread can feel the liquid and soft tissue on a solid. It may
  /// outlive the world.
  std::shared_ptr<Haptics> haptics(std::size_t solid, const HapticOptions& options = {});

  /// N from the liquid on each vertex of a deformable solid: the mean since it was last deformed or
  /// remeshed.
  std::vector<Vec3d> vertex_forces(std::size_t solid) const;

  DeformedSolid deformed_solid(std::size_t solid) const;
  std::vector<DeformedSolid> deformed_solids() const;  ///< all that are deformable

  NearestPoint nearest_point(std::size_t solid, Vec3d point) const;

  std::vector<Burn> burns() const;

  /// Equal for two worlds whose particles have the same bits.
  std::uint64_t state_hash() const;

  std::string backend_name() const;     ///< "cpu", "plain" or "cuda"
  std::string instruction_set() const;  ///< such as "avx2"
  int threads() const;

 private:
  struct Parts;
  void take_over(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
