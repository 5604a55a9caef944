#pragma once

#include <map>
#include <vector>

#include "surgery/tissue_heat.hpp"
#include "world/simulation.hpp"

namespace cruor {

/// What happens to tissue and wounds between steps: cautery heats and seals, instruments press, and
/// clots plug. None of it involves particles, so it runs on the host, every 10 ms of simulated
/// time.
class Theatre {
 public:
  /// Both must outlive it.
  Theatre(const Layout& layout, Simulation& simulation);

  /// Call it after steps have been taken.
  void keep_up();

  /// By the index of each solid that has been heated.
  const std::map<int, TissueHeat>& tissues() const { return tissues_; }

 private:
  struct Wound {
    int source, solid;
    std::vector<Outlet> outlets;
    std::vector<float> damage;  ///< to the vessel under each outlet
    double clot_age = 0, flowed = 0;
  };

  void update(float seconds);
  void cauterise(int index, const Tool& tool);
  float openness(Wound& wound, const Source& source, float seconds) const;
  float pressed_open(Vec3f point, float width) const;

  const Layout& layout_;
  Simulation& simulation_;
  std::vector<Wound> wounds_;
  std::vector<double> heat_given_;  ///< by each tool
  std::vector<Pose<float>> poses_;
  std::map<int, TissueHeat> tissues_;
  double time_ = 0;
};

}  // namespace cruor
