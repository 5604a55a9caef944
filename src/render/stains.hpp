#pragma once

#include <unordered_map>
#include <vector>

#include "render/moment.hpp"
#include "render/stain_mark.hpp"
#include "world/layout.hpp"

namespace cruor {

/// Remembers where cloudy liquids, such as blood, have touched the solids.
class Stains {
 public:
  /// The layout's appearances are complete, and it outlives this.
  explicit Stains(const Layout& layout);

  /// The marks that are new since the last moment. Those of the first include the wounds.
  std::vector<StainMark> update(const Moment& moment);

 private:
  struct Touch {
    std::size_t solid;
    Vec3f point;  ///< in the layout, with the solid at its starting pose
  };

  void mark_wounds();
  void mark_trail(const Touch& touch, Vec3f from, const Particle& particle);
  void mark(const Touch& touch, const Particle& particle);

  const Layout& layout_;
  std::vector<Vec3f> films_;  ///< the optical depth that each material leaves behind
  std::unordered_map<std::uint64_t, float> cells_;    ///< the strongest concentration in each
  std::unordered_map<std::uint32_t, Touch> touches_;  ///< by particle, at the last moment
  std::vector<StainMark> fresh_;
};

}  // namespace cruor
