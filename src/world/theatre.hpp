#pragma once

#include <map>
#include <vector>

#include "world/wound.hpp"

namespace cruor {

/// What happens to tissue and wounds between steps: cautery heats and seals, instruments press, and
/// clots plug. None of it involves particles, so it runs on the host, every 10 ms of simulated
/// time.
class Theatre {
 public:
  /// All three must outlive it.
  Theatre(const Layout& layout, Simulation& simulation, const Scenery& scenery);

  /// Call it before steps are taken, for wounds to go with the meshes that have changed.
  void follow();

  /// Call it after steps have been taken.
  void keep_up();

  void exchange(const Archive& archive);

  /// By the index of each solid that has been heated.
  const std::map<int, TissueHeat>& tissues() const { return tissues_; }
  const TissueHeat* heat_of(int solid) const;  ///< null if it has not been

 private:
  void update(float seconds);
  void cauterise(int index, const Tool& tool);

  const Layout& layout_;
  Simulation& simulation_;
  const Scenery& scenery_;
  std::vector<Wound> wounds_;
  std::vector<double> heat_given_;  ///< by each tool
  std::map<int, TissueHeat> tissues_;
  double time_ = layout_.start;
};

}  // namespace cruor
