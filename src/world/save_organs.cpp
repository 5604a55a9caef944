// What lasts of the soft tissues in a world.

#include "state/archive.hpp"
#include "world/organs.hpp"

namespace cruor {

void Organ::exchange(const Archive& archive) {
  const WorldDefinition& world = layout_.definition;
  const std::string& name = world.solids[solid_].name;
  const Archive own = archive["tissues"][name];
  if (!own.is_missing()) tissue_.exchange(own);
  own.require(surface_.sheet().tracks().size() == tissue_.surface().ids.size(), "surface");
  if (own.is_missing()) return;
  if (archive.is_reading()) {
    version_ = tissue_.surface().version;
    ids_ = tissue_.surface().ids;
    loads_.assign(ids_.size(), {});
  }
  own.value("time", time_).same_values("loads", loads_);
  own.require(time_ <= simulation_.control().time, "time");

  const auto meeting = [&](const std::string& solid) {
    return archive["solids"][solid]["motion"]["against"][name];
  };
  for (Obstacle& obstacle : obstacles_) {
    const Archive part =
        meeting(world.solids[obstacle.solid].name)[obstacle.blade_of < 0 ? "body" : "blade"];
    part.value("is_away", obstacle.is_away);
    tissue_.exchange_obstacle(part, obstacle.index);
  }
  for (std::size_t k = 0; k < world.tools.size(); ++k) {
    meeting(world.tools[k].name).value("pose", poses_[k]).value("resistance", resistances_[k]);
    own["removed_by"].value(world.tools[k].name, removed_[k]);
  }
  const auto stream = [&](int source) {
    return archive["sources"][world.sources[source].name]["opening"]["stream"];
  };
  for (Stumps& stumps : stumps_) stumps.exchange(stream(stumps.source()));
  if (ooze_) ooze_->exchange(stream(ooze_->source()));
}

void Organs::exchange(const Archive& archive) {
  if (organs_.empty()) return;
  const WorldDefinition& world = layout_.definition;
  for (std::size_t k = 0; const Tool& tool : simulation_.copy_of(simulation_.state().tools)) {
    if (archive.is_reading()) worked_[k] = tool.worked;
    archive["tools"][world.tools[k].name].value("worked_on_tissue", worked_[k]);
    ++k;
  }
  const Archive own = archive["operation"];
  own.value("due", due_)
      .value("watched", watched_)
      .value("flowed", flowed_)
      .value("bleeding", bleeding_)
      .value("first_bled", first_bled_)
      .value("last_bled", last_bled_);

  // Blood from a source that is gone is still lost, and is not bleeding that has been undone.
  double lost = lost_before_ + flowed(true), so_far = flowed(false);
  own.value("lost", lost).value("so_far", so_far);
  if (archive.is_reading()) {
    lost_before_ = lost - flowed(true);
    flowed_ += flowed(false) - so_far;
  }
  for (Organ& organ : organs_) organ.exchange(archive);
}

}  // namespace cruor
