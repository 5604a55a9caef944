#pragma once

#include <functional>
#include <string>
#include <vector>

#include "world/simulation.hpp"

namespace cruor {

/// Tells the host, once for each, of sources that are blocked.
class Blockages {
 public:
  /// The first two must outlive it.
  Blockages(const Layout& layout, const Simulation& simulation,
            std::function<void(const std::string&)> warn);

  /// Call it after steps have been taken.
  void keep_up();

  /// For each source, in m3.
  std::vector<Blockage> readings() const;

 private:
  const Layout& layout_;
  const Simulation& simulation_;
  std::function<void(const std::string&)> warn_;
  std::vector<bool> told_;
};

}  // namespace cruor
