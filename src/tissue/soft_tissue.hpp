#pragma once

#include <memory>
#include <span>

#include "backend/job_system.hpp"
#include "math/pose.hpp"
#include "tissue/readings.hpp"
#include "tissue/tissue_definition.hpp"

namespace cruor {

class Archive;
class SoftTissue;

struct TissueSurroundings {
  Vec3d gravity{0, -9.81, 0};
  /// A loose piece that leaves this is lost. By default, the tissue's bounds grown by their size.
  std::optional<Bounds<double>> domain;
  JobSystem* jobs = nullptr;  ///< must outlive the tissue; with none, it uses the calling thread
  /// One with the same shapes, paths and `element_size`, if there is one, saves meshing it again.
  const SoftTissue* twin = nullptr;
};

/// A cutting edge.
struct Blade {
  Vec3d heel{}, tip{};
};

/// Tissue that deforms, is cut and is aspirated; see docs/soft-tissue.md. In each frame: move the
/// obstacles, `step`, then `cut` and `aspirate`, then read. Units are SI, in world coordinates.
class SoftTissue {
 public:
  /// Throws InputError, whose place begins with `place`.
  explicit SoftTissue(const TissueDefinition& definition,
                      const TissueSurroundings& surroundings = {},
                      const std::string& place = "tissue");
  SoftTissue(SoftTissue&& other) noexcept;
  SoftTissue& operator=(SoftTissue&& other) noexcept;
  ~SoftTissue();

  /// Adds an instrument or a solid that the tissue cannot enter, and returns its index. A blade
  /// should not be one: it would push the tissue out of its own way.
  int add_obstacle(const Shape& shape, bool hollow = false, double friction = 0.1);
  /// The next step sweeps it to `pose`, which takes points of its shape as given to the world.
  void move_obstacle(int obstacle, const Pose<double>& pose, bool teleport = false);
  /// What the tissue did to it in the last step, with the torque about `pivot`.
  TissueReaction reaction(int obstacle, Vec3d pivot) const;

  /// `forces` is empty, or has one for each vertex of the surface as it is now.
  void step(double duration, std::span<const Vec3d> forces = {});

  /// Cuts what the edge met as it went from `before` to `after` during the last step. Returns
  /// whether it met anything.
  bool cut(const Blade& before, const Blade& after);
  /// Removes tissue within the sphere, nearest first, and up to `volume`: the rate times the step.
  /// Returns what it removed, which comes in whole voxels and so keeps to the rate only on average.
  /// The sphere must reach at least half an element past the instrument's own obstacle.
  double aspirate(const Sphere& tip, double volume);

  /// It also wakes the tissue, as any change around it should.
  void set_gravity(Vec3d gravity);

  /// What is read must have been written by a tissue of the same shape, and this one must be new.
  void exchange(const Archive& archive);
  void exchange_obstacle(const Archive& archive, int obstacle);

  const TissueSurface& surface() const;

  /// The point of the surface that is now nearest to `position`. It does not exist if none is left.
  MaterialPoint nearest_point(Vec3d position) const;
  MaterialPoint vertex_point(std::size_t vertex) const;
  bool exists(const MaterialPoint& point) const;
  /// These three give the rest values for a point that no longer exists.
  Vec3d position(const MaterialPoint& point) const;
  Vec3d normal(const MaterialPoint& point) const;
  Vec3d direction(const MaterialPoint& point, Vec3d rest_direction) const;

  /// What bleeds, in order of id. They change only with the surface's version. Neither lists what
  /// has no supply: a piece cut off from held tissue, or a length of vessel between two cuts.
  const std::vector<CutPatch>& cut_patches() const;
  const std::vector<VesselEnd>& vessel_ends() const;
  std::vector<VesselRun> vessel_runs() const;

  /// Indexed as SurfaceTag::region.
  const std::vector<RegionVolumes>& volumes() const;
  std::vector<TissuePiece> pieces() const;
  TissueStatistics statistics() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
