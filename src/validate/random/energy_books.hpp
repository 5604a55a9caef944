#pragma once

#include <vector>

#include "validate/energy.hpp"
#include "validate/random/scenes.hpp"

namespace cruor::validate {

/// Sets a liquid's energy against what solids, sources and suction have given it.
class EnergyBooks {
 public:
  /// Both must outlive it.
  EnergyBooks(const RandomScene& scene, World& world);

  /// Call it at the start, and after each step. It takes the world's readings.
  void follow(const Particles& particles, const std::vector<Pose<double>>& poses);

  /// How far the energy that nothing explains has risen since it was least, as a share of what the
  /// errors of measuring it could come to. Over 1, some has come from nowhere.
  double audit();

 private:
  void book_solids(const std::vector<Pose<double>>& poses);
  void book_suction(double seconds);

  const RandomScene& scene_;
  World& world_;
  Vec3d datum_;
  double densest_ = 0, tension_ = 0;
  bool is_elastic_ = false;

  double time_ = 0;
  std::vector<Pose<double>> poses_;
  std::vector<double> energies_;  ///< of each particle by id, as it was last seen
  double present_ = 0;            ///< the sum of those that were there then
  std::size_t count_ = 0;         ///< and their number
  double given_ = 0, doubt_ = 0;
  double work_ = 0;  ///< of the solids, since the last audit
  double least_ = huge, doubt_then_ = 0, margin_then_ = 0;
};

}  // namespace cruor::validate
