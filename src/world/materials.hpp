#pragma once

#include <set>
#include <vector>

#include "physics/state.hpp"
#include "world/layout.hpp"

namespace cruor {

struct MaterialTables {
  std::vector<Material> materials;
  std::vector<Interface> interfaces;  ///< a row for each material
};

std::set<int> materials_in_use(const Layout& layout);

/// The materials as passes read them. Sets what they ask of the settings: the features that run,
/// and the limits on the step. Materials that are not in use ask nothing.
MaterialTables tabulate_materials(const Layout& layout, Settings& settings);

}  // namespace cruor
