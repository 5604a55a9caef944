#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "math/vec3.hpp"

namespace cruor {

class Archive;

/// The temperature of one solid, in voxels that exist only where cautery has warmed it. The space
/// outside the solid stands for its mirror image, so little heat crosses the surface.
class TissueHeat {
 public:
  static constexpr float voxel = 0.75e-3F;     ///< m
  static constexpr double longest_step = 0.5;  ///< s, for `spread` to be stable

  /// A voxel that heat has damaged.
  struct Scar {
    Vec3f position;
    float damage = 0;         ///< by Arrhenius's integral
    float vessel_damage = 0;  ///< the same for the wall of a vessel there
    float boiling = 0;        ///< s spent at the boil, which dries and chars it
  };

  /// Adds the heat of an electrode of this radius: `joules` for each unit of its load.
  void heat(Vec3f tip, float radius, float joules);

  /// Conducts heat, and adds to the damage.
  void spread(float seconds);

  void exchange(const Archive& archive);

  bool is_warm() const { return !bricks_.empty(); }
  float warmth_at(Vec3f point) const;  ///< K above the body's temperature
  const std::vector<Scar>& scars() const { return scars_; }

  /// How far tissue, or a vessel's wall, is cooked at a point: from 0, to 1 where it is sealed.
  float cooked_at(Vec3f point, float Scar::*damage) const;

 private:
  static constexpr int side = 8;

  /// A cube of voxels.
  struct Brick {
    float warmth[side * side * side] = {};
    float next[side * side * side] = {};
  };

  using Index = std::array<int, 3>;

  float warmth_of(Vec3<int> at) const;
  void conduct(const Index& index, Brick& brick, float share) const;
  void scar(Vec3<int> at, float warmth, float seconds);

  std::map<Index, Brick> bricks_;
  std::unordered_map<std::uint64_t, int> scar_of_;  ///< by voxel
  std::vector<Scar> scars_;
};

}  // namespace cruor
