#pragma once

#include "live/hand.hpp"
#include "live/recording.hpp"
#include "live/trend.hpp"

namespace cruor {

/// The figures that a trainee watches.
struct Vitals {
  double time = 0;        ///< s
  double blood_loss = 0;  ///< mL that the sources have given
  double bleeding = 0;    ///< mL/s, over the last simulated second
  double in_field = 0;    ///< mL of any liquid
  double suctioned = 0;   ///< mL of any liquid
  std::uint64_t particles = 0;
};

/// One attempt at a scene, from time 0: its world, and the record of what was done to it.
class Take {
 public:
  /// `layout` is that of `world`, and outlives the take. `heading` names the scene and tick rate.
  Take(World world, const Layout& layout, RecordingHeading heading);

  /// Acts on the intent, and simulates one tick. If the world fails, there can be no more.
  void tick(const Intent& intent);

  World& world() { return world_; }
  const Vitals& vitals() const { return vitals_; }
  const std::string& failure() const { return failure_; }  ///< empty unless the world has failed
  const std::string& refusal() const { return refusal_; }  ///< if the last command was refused
  bool has_commands() const { return heading_.commands > 0; }

  /// The text of a recording's file. It includes a tick that failed, so that a replay shows why.
  std::string recording() const;

 private:
  void take_vitals();

  World world_;
  const Layout* layout_;
  Hand hand_;
  RecordingHeading heading_;
  std::string lines_, failure_, refusal_;
  Vitals vitals_;
  Trend blood_loss_;
};

}  // namespace cruor
