#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "eye/fundus.hpp"
#include "eye/readings.hpp"
#include "eye/samples.hpp"
#include "geometry/motion.hpp"
#include "world/world.hpp"

namespace cruor {

class Archive;

/// Measures an eye from its particles.
class EyeGauge {
 public:
  /// `world` is complete, as `World::definition` gives it, and holds the eye.
  EyeGauge(const EyeDefinition& eye, const WorldDefinition& world);

  /// Takes in one moment. Several smooth out the particles' jitter. Shear is the mean since the
  /// moment before, so the first has none.
  void observe(std::vector<Particle> particles, double time);
  void observe(const World& world) { observe(world.particles(), world.time()); }

  /// The mean of the moments since the last call, of which there must be one.
  Coverage take_coverage();

  /// The last moment, which is all that lasts once the coverage has been taken.
  void exchange(const Archive& archive);

  const Cavity& cavity() const { return cavity_; }

 private:
  void measure_contact(Coverage& coverage) const;
  void measure_shear(Coverage& coverage) const;
  double pocket_depth(Vec3d axis) const;

  EyeDefinition eye_;
  Cavity cavity_;
  Fundus fundus_;
  WallFinder finder_;
  double spacing_;
  int agent_;  ///< its material
  double contact_angle_ = pi / 2;
  std::optional<float> gas_viscosity_;  ///< the true one; its particles' goes with their inertia
  std::vector<Keyframe> keyframes_;
  Samples samples_;
  std::unordered_map<std::uint32_t, Vec3d> last_places_;  ///< by id
  double last_time_ = 0;
};

}  // namespace cruor
