#include "surgery/tissue_heat.hpp"

#include <algorithm>
#include <cmath>

#include "state/archive.hpp"
#include "surgery/condition.hpp"
#include "surgery/tool.hpp"

namespace cruor {
namespace {

Vec3<int> floor_of(Vec3f a) {
  // In this order, a NaN is caught too.
  const auto whole = [](float x) { return std::floor(min(max(-0x1p27F, x), 0x1p27F)); };
  return cast<int>(Vec3f{whole(a.x), whole(a.y), whole(a.z)});
}

/// Where voxel `k` of a brick lies in it.
Vec3<int> place_of(int k) { return {k & 7, k >> 3 & 7, k >> 6}; }

Vec3<int> voxel_of(const std::array<int, 3>& brick, int k) {
  return 8 * Vec3<int>{brick[0], brick[1], brick[2]} + place_of(k);
}

std::uint64_t key_of(Vec3<int> at) {
  const auto bits = [](int index) { return static_cast<std::uint64_t>(index) & 0x1FFFFFU; };
  return bits(at.x) | bits(at.y) << 21U | bits(at.z) << 42U;
}

template <class ValueOf>
float interpolate(Vec3f point, ValueOf value_of) {
  const Vec3<int> low = floor_of(point / TissueHeat::voxel);
  const Vec3f past = point / TissueHeat::voxel - cast<float>(low);
  float value = 0;
  for (int k = 0; k < 8; ++k) {
    const Vec3<int> step{k & 1, k >> 1 & 1, k >> 2};
    const Vec3f shares = splat(1.0F) - abs(cast<float>(step) - past);
    value += shares.x * shares.y * shares.z * value_of(low + step);
  }
  return value;
}

}  // namespace

void TissueHeat::heat(Vec3f tip, float radius, float joules) {
  // At 50 W, what lies further off warms by under a kelvin a second.
  const float reach = 7e-3F + 2 * radius;
  const Vec3<int> low = floor_of((tip - splat(reach)) / (side * voxel)),
                  high = floor_of((tip + splat(reach)) / (side * voxel));
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        for (int k = 0; float& warmth : bricks_[{x, y, z}].warmth) {
          const float apart = length_squared(voxel * cast<float>(voxel_of({x, y, z}, k++)) - tip);
          if (apart > square(reach)) continue;
          warmth = min(warmth + joules / heat_capacity * Electrode::load_at(radius, apart),
                       boiling_warmth);
        }
      }
    }
  }
}

void TissueHeat::spread(float seconds) {
  for (auto& [index, brick] : bricks_) {
    for (int k = 0; k < side * side * side; ++k) {
      if (brick.warmth[k] > 15) scar(voxel_of(index, k), brick.warmth[k], seconds);
    }
    conduct(index, brick, heat_diffusivity * seconds / square(voxel));
  }
  for (auto& [index, brick] : bricks_) std::ranges::copy(brick.next, brick.warmth);
  // The little that reaches past the bricks is lost to the body.
  std::erase_if(bricks_,
                [](const auto& entry) { return std::ranges::max(entry.second.warmth) < 0.001F; });
  if (std::ranges::all_of(
          bricks_, [](const auto& entry) { return std::ranges::max(entry.second.warmth) < 1; }))
    bricks_.clear();
}

void TissueHeat::conduct(const Index& index, Brick& brick, float share) const {
  for (int k = 0; k < side * side * side; ++k) brick.next[k] = (1 - 6 * share) * brick.warmth[k];
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, sign = face % 2 * 2 - 1, stride = sign * (1 << 3 * axis);
    Index beside = index;
    beside[axis] += sign;
    const auto other = bricks_.find(beside);
    for (int k = 0; k < side * side * side; ++k) {
      if ((k >> 3 * axis & 7) != (sign > 0 ? side - 1 : 0)) {
        brick.next[k] += share * brick.warmth[k + stride];
      } else if (other != bricks_.end()) {
        brick.next[k] += share * other->second.warmth[k - (side - 1) * stride];
      }
    }
  }
}

void TissueHeat::scar(Vec3<int> at, float warmth, float seconds) {
  const auto [entry, is_new] = scar_of_.try_emplace(key_of(at), static_cast<int>(scars_.size()));
  if (is_new) scars_.push_back({voxel * cast<float>(at)});
  Scar& scar = scars_[entry->second];
  scar.vessel_damage += seconds * Arrhenius::vessel_wall().rate(warmth);
  scar.damage += seconds * Arrhenius::liver().rate(warmth);
  scar.boiling += seconds * ramp(warmth, boiling_warmth - 3, boiling_warmth);
}

float TissueHeat::warmth_of(Vec3<int> at) const {
  const auto brick = bricks_.find({at.x >> 3, at.y >> 3, at.z >> 3});
  return brick == bricks_.end()
             ? 0
             : brick->second.warmth[(at.x & 7) | (at.y & 7) << 3 | (at.z & 7) << 6];
}

float TissueHeat::warmth_at(Vec3f point) const {
  return interpolate(point, [&](Vec3<int> at) { return warmth_of(at); });
}

/// Damage rises so steeply with warmth that a voxel's is cut off, or it would swamp its
/// neighbours'.
float TissueHeat::cooked_at(Vec3f point, float Scar::*damage) const {
  const auto damage_of = [&](Vec3<int> at) {
    const auto found = scar_of_.find(key_of(at));
    return found == scar_of_.end() ? 0 : min(scars_[found->second].*damage, 2.0F);
  };
  return min(interpolate(point, damage_of), 1.0F);
}

void TissueHeat::exchange(const Archive& archive) {
  using Entry = std::pair<Index, Brick>;
  std::vector<Entry> bricks(bricks_.begin(), bricks_.end());
  archive.table("bricks", bricks)("index", &Entry::first)("warmth", &Entry::second, &Brick::warmth);
  archive.table("scars", scars_)("position", &Scar::position)("damage", &Scar::damage)(
      "vessel_damage", &Scar::vessel_damage)("boiling", &Scar::boiling);
  if (!archive.is_reading()) return;
  constexpr int farthest = 1 << 27;
  for (const auto& [index, brick] : bricks)
    archive.require(std::ranges::min(index) > -farthest && std::ranges::max(index) < farthest,
                    "bricks");
  bricks_ = {bricks.begin(), bricks.end()};
  for (int k = 0; const Scar& own : scars_) {
    archive.require(largest(abs(own.position)) < farthest * voxel, "scars");
    scar_of_[key_of(floor_of(own.position / voxel + splat(0.5F)))] = k++;
  }
}

}  // namespace cruor
