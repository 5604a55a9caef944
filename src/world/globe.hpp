#pragma once

#include <vector>

#include "world/simulation.hpp"

namespace cruor {

/// What the host does for a world's eye between steps: it turns gravity with the posture, keeps the
/// intraocular pressure, lets liquid out of the vents, and holds every flow to that pressure.
class Globe {
 public:
  /// Both must outlive it. Throws InputError if a vent is outside the eye.
  Globe(const Layout& layout, Simulation& simulation);

  /// Does what is due, and gives the time by which it must be called again.
  double lead();

  /// Has the next call to `lead` set gravity and the flows anew, after a change by the host.
  void reconsider() { next_ = 0; }

  /// Allows for particles that a host has put in, or taken out.
  void note_added(double particles) {
    unmetered_ += particles;
    reconsider();
  }

  void exchange(const Archive& archive);

  double pressure() const;  ///< Pa; 0 with no eye
  std::vector<double> vent_volumes() const;

 private:
  /// A vent, in particles.
  struct Outflow {
    Vec3f mouth;
    std::int64_t taken = 0;
    double flowed = 0, rate = 0;  ///< by `time_`, with the fraction; and a second since
    Drive drive;                  ///< for the material at its mouth
    bool has_agent = false;       ///< there
  };

  /// Nearest first.
  std::vector<int> particles_near(const HostParticles& particles, Vec3f point, float radius) const;
  const MaterialDefinition& material_at(const HostParticles& particles, Vec3f point) const;

  void vent(HostParticles& particles, double seconds);
  double added() const;  ///< particles that the eye holds more than at the start
  void meter(const HostParticles& particles);

  const Layout& layout_;
  Simulation& simulation_;
  const EyeDefinition* eye_;
  bool has_flows_;
  int wall_;  ///< among the solids
  std::vector<Outflow> vents_;
  std::vector<double> efforts_;  ///< that each tool spends on a particle of what is at its tip
  double time_ = layout_.start, next_ = 0;
  double unmetered_ = 0;  ///< particles added by other ways than the sources, tools and vents
};

}  // namespace cruor
