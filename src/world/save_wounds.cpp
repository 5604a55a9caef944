// What lasts of wounds, heat and the eye.

#include <algorithm>
#include <limits>

#include "state/archive.hpp"
#include "world/bleeders.hpp"
#include "world/globe.hpp"
#include "world/theatre.hpp"

namespace cruor {
namespace {

void exchange_drive(const Archive& archive, Drive& drive) {
  archive.value("flow", drive.flow)
      .value("pressure", drive.pressure)
      .value("ambient", drive.ambient)
      .value("linear", drive.linear)
      .value("quadratic", drive.quadratic);
}

void exchange_stream(const Archive& archive, OutletFeed& feed, const std::vector<Outlet>& outlets,
                     bool has_own_flow) {
  Source source = feed.source();
  archive.value("advance", source.advance).require(source.advance > 0, "advance");
  if (has_own_flow)
    archive.value("flow", source.drive.flow).require(source.drive.flow >= 0, "flow");
  if (archive.is_reading()) feed.send(source, outlets);
}

}  // namespace

void Plug::exchange(const Archive& archive) {
  archive["plug"].value("age", age_).value("flowed", flowed_);
}

void Wound::exchange(const Archive& archive) {
  plug_.exchange(archive);
  archive.same_values("damage", damage_);
  exchange_outlets(archive, outlets_);
  if (!archive.is_reading()) return;
  archive.require(outlets_.size() == at_rest_.size(), "outlets");
  changes_ = version_ = 0;
  follow();
  upload(simulation_->backend(),
         simulation_->copy_of(simulation_->state().sources)[source_].outlets, outlets_);
}

void Theatre::exchange(const Archive& archive) {
  const WorldDefinition& world = layout_.definition;
  archive["theatre"].value("time", time_);
  archive.require(abs(time_ - simulation_.control().time) < 1, "theatre");
  for (std::size_t k = 0; k < world.tools.size(); ++k)
    archive["tools"][world.tools[k].name].value("heat_given", heat_given_[k]);
  for (int s = 0; s < std::ssize(world.solids); ++s) {
    const Archive own = archive["solids"][world.solids[s].name]["form"]["heat"];
    if (archive.is_reading() ? !own.is_missing() : tissues_.contains(s)) tissues_[s].exchange(own);
  }
  for (Wound& wound : wounds_)
    wound.exchange(archive["sources"][world.sources[wound.source()].name]["opening"]["wound"]);
}

void Stumps::exchange(const Archive& archive) {
  plug_.exchange(archive);
  archive.value("newest_end", newest_end_).value("is_open", is_open_);
  exchange_outlets(archive, outlets_);
  archive.require(outlets_.size() <= most_stumps * disc_.size(), "outlets");
  exchange_stream(archive, feed_, outlets_, false);
}

void Ooze::exchange(const Archive& archive) {
  plug_.exchange(archive);
  archive.value("area", area_).value("released", released_).value("draws", draws_);
  archive.table("sites", sites_)("rest", &Site::point, &MaterialPoint::rest)(
      "normal", &Site::point, &MaterialPoint::rest_normal)(
      "voxel", &Site::point, &MaterialPoint::voxel)("offset", &Site::offset);
  exchange_outlets(archive, outlets_);
  archive.require(outlets_.size() == sites_.size() && sites_.size() <= most_outlets, "outlets");
  archive.require(released_ >= 0, "released");
  for (std::size_t k = 0; k < sites_.size(); ++k) sites_[k].outlet = outlets_[k];
  exchange_stream(archive, feed_, outlets_, true);
}

void Globe::exchange(const Archive& archive) {
  if (eye_ == nullptr) return;
  const WorldDefinition& world = layout_.definition;
  const State& state = simulation_.state();
  Vec3f gravity = state.settings.gravity;
  archive["eye"].value("time", time_).value("next", next_).value("gravity", gravity);
  archive["eye"].require(time_ >= 0 && time_ <= simulation_.control().time, "time");
  for (std::size_t k = 0; k < vents_.size(); ++k) {
    const Archive own = archive["eye"]["vents"][eye_->vents[k].name];
    own.value("taken", vents_[k].taken)
        .value("flowed", vents_[k].flowed)
        .value("rate", vents_[k].rate)
        .value("has_agent", vents_[k].has_agent);
    const auto is_count = [](double count) { return count >= 0 && count < 1e12; };
    own.require(is_count(vents_[k].flowed) && is_count(static_cast<double>(vents_[k].taken)) &&
                    abs(vents_[k].rate) < 1e12,
                "flowed");
  }
  std::vector<Source> sources = simulation_.copy_of(state.sources);
  for (std::size_t k = 0; k < sources.size(); ++k)
    exchange_drive(archive["sources"][world.sources[k].name]["metered"], sources[k].drive);
  std::vector<Tool> tools = simulation_.copy_of(state.tools);
  for (std::size_t k = 0; k < tools.size(); ++k) {
    archive["tools"][world.tools[k].name]
        .value("metered", tools[k].rate)
        .value("effort", efforts_[k])
        .require(efforts_[k] >= 1, "effort");
  }
  if (archive.is_reading()) {
    simulation_.set_gravity(gravity);
    upload(simulation_.backend(), state.sources.items, sources);
    upload(simulation_.backend(), state.tools.items, tools);
  }

  // The eye still holds what came by a source, or left by a tool or a vent, that is gone.
  archive["eye"].value("unmetered", unmetered_);
  double held = added();
  archive["eye"].value("held", held);
  unmetered_ += held - added();
}

}  // namespace cruor
