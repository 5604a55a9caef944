#pragma once

#include "math/pose.hpp"

namespace cruor {

/// A rigid displacement from the starting pose, at a time.
struct Keyframe {
  double time;
  Vec3d shift;
  Vec3d turn;  ///< the axis times the angle, which may pass a full turn
};

/// The index of the last of `count` keys whose time is not after `time`, or 0.
template <class Key>
CRUOR_INLINE int key_before(const Key* keys, int count, double time) {
  int low = 0;
  for (; count > 1; count -= count / 2) low += keys[low + count / 2].time <= time ? count / 2 : 0;
  return low;
}

/// Keyframes, linear between and held after the last, in memory that someone else owns.
struct Motion {
  const Keyframe* keys = nullptr;  ///< the first is not in the future
  int count = 0;
  Vec3d pivot{};

  /// The most that a point moves each second, with the pivot and for each metre from it.
  struct Pace {
    float linear = 0, angular = 0;
  };

  CRUOR_INLINE bool moves() const { return count > 1; }

  CRUOR_INLINE Pose<double> pose_at(double time) const {
    if (count == 0) return {};
    const int k = key_before(keys, count, time);
    const Keyframe& from = keys[k];
    const Keyframe& to = keys[min(k + 1, count - 1)];
    const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    const Rotation<double> rotation = rotation_by(from.turn + share * (to.turn - from.turn));
    return {rotation, from.shift + share * (to.shift - from.shift) + (pivot - rotation(pivot))};
  }

  CRUOR_INLINE Pace pace_during(double start, double end) const {
    Pace pace;
    for (int k = key_before(keys, count, start); k + 1 < count && end > keys[k].time; ++k) {
      const double span = keys[k + 1].time - keys[k].time;
      const double linear = length(keys[k + 1].shift - keys[k].shift) / span;
      const double angular = length(keys[k + 1].turn - keys[k].turn) / span;
      pace = {max(pace.linear, static_cast<float>(linear)),
              max(pace.angular, static_cast<float>(angular))};
    }
    return pace;
  }
};

}  // namespace cruor
