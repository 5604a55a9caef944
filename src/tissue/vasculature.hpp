#pragma once

#include "tissue/scalpel.hpp"

namespace cruor::tissue {

/// The vessels, as strings of beads that the voxels carry.
class Vasculature {
 public:
  /// The tissue must be at rest. Throws InputError.
  void lay(const std::string& place, const TissueDefinition& tissue, const Voxels& grid,
           const Boundary& boundary);

  /// The same, along the paths that another was laid on.
  void lay_as(const Vasculature& other, const TissueDefinition& tissue);

  /// These two return whether they changed anything. Call `cut` before the elements follow the
  /// voxels, and `clear` after each removal, with the sphere that was cleared, if any.
  bool cut(const Sweep& sweep, const Voxels& grid, const Elements& body);
  bool clear(const Voxels& grid, const Elements& body, Vec3f tip, float radius);

  /// Lists the ends, after the elements have followed the voxels.
  void follow(const Voxels& grid, const Elements& body);

  void exchange(const Archive& archive, const Voxels& grid);

  const std::vector<VesselEnd>& ends() const { return ends_; }
  std::vector<VesselRun> runs(const Voxels& grid, const Elements& body) const;

 private:
  struct Opening {
    std::uint64_t id = 0;  ///< 0 where the path itself ends
    Vec3f normal{};        ///< out of the tissue, at rest
  };

  /// An unbroken length.
  struct Run {
    int vessel = 0;
    std::vector<Anchor> beads;  ///< at least two
    Opening front, back;
  };

  void sever(std::size_t run, std::size_t bead, const Sweep::Crossing& crossing,
             const Voxels& grid);

  std::vector<TissueVesselDefinition> vessels_;
  std::vector<Run> runs_, as_laid_;
  std::vector<VesselEnd> ends_;
  std::uint64_t openings_ = 0;
};

}  // namespace cruor::tissue
