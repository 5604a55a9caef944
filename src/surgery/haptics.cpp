#include "surgery/haptics.hpp"

#include <cmath>

namespace cruor {
namespace {

/// On a ball: Stokes's law, plus a drag coefficient of a half.
Vec3d drag(const ForceModel& model, Vec3d velocity) {
  const double viscous = 6 * pi * model.viscosity * model.radius;
  return -(viscous + 0.25 * pi * model.density * square(model.radius) * length(velocity)) *
         velocity;
}

}  // namespace

void Haptics::publish(const ForceModel& model) noexcept {
  models_[written_] = model;
  written_ = spare_.exchange(written_ | fresh, std::memory_order_acq_rel) & ~fresh;
}

Wrench Haptics::query(const Pose<double>& pose, Vec3d velocity, Vec3d spin) noexcept {
  if ((spare_.load(std::memory_order_relaxed) & fresh) != 0)
    read_ = spare_.exchange(read_, std::memory_order_acq_rel) & ~fresh;
  const ForceModel& model = models_[read_];
  const Vec3d force = model.wrench.force + drag(model, velocity) - drag(model, model.velocity);
  const Vec3d torque = model.wrench.torque - 8 * pi * model.viscosity * model.radius *
                                                 square(model.radius) * (spin - model.spin);
  // A hand that has outrun the simulation should not feel liquid that it has left.
  const double nearness = 2 - length(pose.to_world(model.pivot) - model.place) / model.reach;
  if (!(nearness > 0) || !std::isfinite(length(force) + length(torque))) return {};
  const double load = max(length(force), length(torque) / HapticOptions::lever);
  const double scale =
      min(options_.gain * min(nearness, 1.0), options_.force_limit / (load + 1e-30));
  return {scale * force, scale * torque};
}

}  // namespace cruor
