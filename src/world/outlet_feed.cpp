#include "world/outlet_feed.hpp"

namespace cruor {

OutletFeed::OutletFeed(Simulation& simulation, int source, std::size_t most)
    : simulation_(&simulation),
      source_(source),
      memory_(simulation.backend()),
      outlets_(memory_.make<Outlet>(most)),
      nodes_(memory_.make<BvhNode>(most)) {
  std::vector<Triangle> markers(most);
  for (int k = 0; Triangle & marker : markers) marker.piece = k++;
  markers_ = memory_.copy(markers);
}

Source OutletFeed::source() const {
  return download(simulation_->backend(), &simulation_->state().sources[source_], 1).front();
}

void OutletFeed::send(Source changed, const std::vector<Outlet>& outlets) {
  if (outlets.empty()) {
    changed.openness = changed.primed = 0;
    simulation_->set(&simulation_->state().sources[source_], changed);
    return;
  }
  // Grouped anew each time, so that the tree is no state to save.
  tree_.fit(outlets.size(), true, [&](std::size_t k) {
    return RefitTree::Box::around(outlets[k].position, outlets[k].position + outlets[k].shift);
  });
  upload(simulation_->backend(), outlets_, outlets);
  upload(simulation_->backend(), nodes_, tree_.nodes());
  changed.outlets = outlets_;
  changed.outlet_count = static_cast<int>(outlets.size());
  changed.tree = {nodes_, markers_};
  changed.reach = tree_.bounds().grown(Source::bud_reach * simulation_->state().settings.spacing);
  simulation_->set(&simulation_->state().sources[source_], changed);
}

}  // namespace cruor
