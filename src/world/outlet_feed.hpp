#pragma once

#include <vector>

#include "geometry/refit_tree.hpp"
#include "world/simulation.hpp"

namespace cruor {

/// Keeps the outlets of a source on a deforming solid up to date in the back end.
class OutletFeed {
 public:
  /// The simulation must outlive it. It will never be sent more than `most` outlets.
  OutletFeed(Simulation& simulation, int source, std::size_t most);

  int index() const { return source_; }

  /// The source as it is now.
  Source source() const;

  /// Sends `changed`, which is what `source` gave with any edits. With no outlets, it is shut.
  void send(Source changed, const std::vector<Outlet>& outlets);

 private:
  Simulation* simulation_;
  int source_;
  Arena memory_;
  Outlet* outlets_;
  BvhNode* nodes_;
  Triangle* markers_;
  RefitTree tree_;
};

}  // namespace cruor
