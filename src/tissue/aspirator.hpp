#pragma once

#include "tissue/elements.hpp"

namespace cruor::tissue {

/// Removes the tissue nearest to a tip. What is left ends on a sphere about the tip, wherever that
/// passes between the voxels.
class Aspirator {
 public:
  /// Returns the radius of the sphere that it has cleared.
  float bite(Voxels& grid, const Elements& body, Vec3f tip, float radius, double volume);

  void exchange(const Archive& archive);

 private:
  struct Morsel {
    float distance;
    int voxel;
  };

  std::vector<Morsel> morsels_;
  double credit_ = 0;  ///< the volume allowed so far that came to less than a voxel
};

/// Removes the pieces for which `doomed` is set.
void remove_pieces(Voxels& grid, const Elements& body, const std::vector<bool>& doomed,
                   double RegionVolumes::*entry);

}  // namespace cruor::tissue
