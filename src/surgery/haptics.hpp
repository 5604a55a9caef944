#pragma once

#include <array>
#include <atomic>

#include "math/pose.hpp"

namespace cruor {

/// What the liquid does to a solid. The torque is about its pivot.
struct Wrench {
  Vec3d force{};   ///< N
  Vec3d torque{};  ///< N m
};

struct HapticOptions {
  static constexpr double lever = 0.1;  ///< m

  double gain = 1;         ///< the forces of a liquid are millinewtons, which few devices can show
  double force_limit = 3;  ///< N, after the gain; the torque is limited to this times `lever`
};

/// How the liquid acts on a solid near the state that the last step left it in.
struct ForceModel {
  Wrench wrench;
  Vec3d pivot{};  ///< as the solid was defined
  Vec3d place{};  ///< of the pivot now
  Vec3d velocity{}, spin{};
  double radius = 0;  ///< m, of a ball with the solid's wetted area
  double viscosity = 0, density = 0;
  double reach = 0;  ///< m from `place` that the model holds for
};

/// Carries the liquid's force on one solid from the thread that steps the world to one other
/// thread. Neither ever waits, locks or allocates.
class Haptics {
 public:
  explicit Haptics(const HapticOptions& options) : options_(options) {}

  /// The wrench at the newest pose, as `World::solid_pose` gives poses, with the pivot's velocity
  /// in m/s and the spin in rad/s. It is zero for any input that is not finite.
  Wrench query(const Pose<double>& pose, Vec3d velocity, Vec3d spin = {}) noexcept;

  void publish(const ForceModel& model) noexcept;

 private:
  static constexpr unsigned fresh = 4;

  HapticOptions options_;
  // A triple buffer: each thread owns one model, and trades it for the third.
  std::array<ForceModel, 3> models_{};
  alignas(64) std::atomic<unsigned> spare_ = 0;
  alignas(64) unsigned written_ = 1;
  alignas(64) unsigned read_ = 2;
};

}  // namespace cruor
