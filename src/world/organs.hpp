#pragma once

#include <deque>

#include "world/operation.hpp"
#include "world/organ.hpp"
#include "world/theatre.hpp"

namespace cruor {

/// A world's soft tissues. They take steps of their own, each ahead of the liquid's through the
/// same time.
class Organs {
 public:
  /// All must outlive it. `jobs` may be null, and so may the earlier ones that lend their meshing.
  Organs(const Layout& layout, Simulation& simulation, Scenery& scenery, JobSystem* jobs,
         const Organs* earlier);

  /// Takes a step if the liquid has caught up, for a world that is on its way to `end`. Returns the
  /// time at which the next is due.
  double lead(double end, const Theatre& theatre);

  /// Each takes up a change: a solid that has jumped, or gravity and anything else.
  void teleport(int solid);
  void wake();

  void exchange(const Archive& archive);

  const Organ* of_solid(std::size_t solid) const;  ///< null if it is not a tissue's

  /// What they do to a solid, with the torque about its pivot.
  Wrench reaction(int solid) const;
  double removed_by(std::size_t tool) const;  ///< m3

  Operation operation() const;

 private:
  const SoftTissue* twin_of(const TissueEntry& tissue) const;
  double flowed(bool whole_particles) const;
  void watch_bleeding();

  const Layout& layout_;
  const Simulation& simulation_;
  std::deque<Organ> organs_;
  std::vector<int> sources_;    ///< that lie on them
  std::vector<double> worked_;  ///< by each tool, up to the last step
  double due_ = 0;

  double lost_before_ = 0;  ///< m3 from sources that are gone
  double watched_ = layout_.start, flowed_ = 0, bleeding_ = 0;
  std::optional<double> first_bled_;
  double last_bled_ = 0;
};

}  // namespace cruor
