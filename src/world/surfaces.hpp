#pragma once

#include <vector>

#include "surface/mesher.hpp"
#include "world/simulation.hpp"

namespace cruor {

/// Extracts the surfaces of a simulation's liquids, on its back end.
class Surfaces {
 public:
  /// Both must outlive it.
  Surfaces(const Layout& layout, const Simulation& simulation);

  std::vector<SurfaceMesh> extract(const SurfaceOptions& options);

 private:
  /// Materials that mix.
  struct Phase {
    std::vector<int> materials;  ///< the leading one first
    const Role* roles;
  };

  const Layout& layout_;
  const Simulation& simulation_;
  Arena memory_;
  Mesher mesher_;
  std::vector<Phase> phases_;
};

}  // namespace cruor
