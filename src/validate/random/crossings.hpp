#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/region.hpp"
#include "validate/measures.hpp"

namespace cruor::validate {

/// Follows each particle from step to step, to see that none goes into a solid or through one.
///
/// A particle that two solids close on has no right place, and one of them must let it in. That is
/// counted as a pinch, and allowed, unless that one is the first solid.
class Crossings {
 public:
  /// The definition must outlive it.
  explicit Crossings(const WorldDefinition& world);

  /// Says what went through what since the last call, or nothing. There is a pose for each solid.
  std::string follow(const Particles& particles, const std::vector<Pose<double>>& poses);

  int pinches() const { return pinches_; }

 private:
  bool is_inside(std::size_t solid, Vec3f point) const;
  bool goes_through(std::size_t solid, Vec3f from, Vec3f to) const;
  bool is_pinched(std::size_t solid, Vec3d point, double reach,
                  const std::vector<Pose<double>>& poses) const;

  const WorldDefinition& world_;
  std::vector<Region> solids_;
  std::vector<Pose<double>> poses_;
  std::vector<std::optional<Vec3d>> places_;  ///< by id
  int pinches_ = 0;
};

}  // namespace cruor::validate
