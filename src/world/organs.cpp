#include "world/organs.hpp"

#include <utility>

#include "world/saved_state.hpp"
#include "world/tissues.hpp"

namespace cruor {
namespace {

// In s. A step ends with the host's, as the tools' poses may be known no further.
constexpr double longest_step = 1.0 / 60, shortest_step = 0.004;

}  // namespace

Organs::Organs(const Layout& layout, Simulation& simulation, Scenery& scenery, JobSystem* jobs,
               const Organs* earlier)
    : layout_(layout), simulation_(simulation), worked_(layout.definition.tools.size()) {
  const WorldDefinition& world = layout.definition;
  for (std::size_t k = 0; k < world.tissues.size(); ++k)
    organs_.emplace_back(layout, simulation, scenery, k, jobs,
                         earlier ? earlier->twin_of(world.tissues[k]) : nullptr);
  for (int k = 0; k < std::ssize(world.sources); ++k) {
    const int solid = layout.solid_index(world.sources[k].on);
    if (solid >= 0 && world.solids[solid].of_tissue) sources_.push_back(k);
  }
}

const SoftTissue* Organs::twin_of(const TissueEntry& tissue) const {
  for (std::size_t k = 0; k < organs_.size(); ++k) {
    if (has_same_form(layout_.definition.tissues[k], tissue)) return &organs_[k].tissue();
  }
  return nullptr;
}

double Organs::lead(double end, const Theatre& theatre) {
  const double time = simulation_.control().time;
  if (organs_.empty()) return huge;
  if (!has_come(due_, time)) return due_;
  watch_bleeding();
  const double left = end - time;
  const double seconds = max(left / max(std::ceil(left / longest_step - 1e-6), 1.0), shortest_step);
  std::vector<double> worked;
  for (const Tool& tool : simulation_.copy_of(simulation_.state().tools))
    worked.push_back(tool.worked - std::exchange(worked_[worked.size()], tool.worked));
  for (Organ& organ : organs_) organ.advance(seconds, worked, theatre.heat_of(organ.solid()));
  return due_ = time + seconds;
}

void Organs::teleport(int solid) {
  for (Organ& organ : organs_) organ.teleport(solid);
}

void Organs::wake() {
  for (Organ& organ : organs_) organ.wake();
}

/// In m3.
double Organs::flowed(bool whole_particles) const {
  const std::vector<Source> sources = simulation_.copy_of(simulation_.state().sources);
  double particles = 0;
  for (const int k : sources_) {
    particles += whole_particles ? static_cast<double>(Source::released(sources[k].flowed))
                                 : sources[k].flowed;
  }
  return particles * layout_.particle_volume();
}

void Organs::watch_bleeding() {
  const double time = simulation_.control().time;
  if (time == watched_) return;
  const double now = flowed(false);
  bleeding_ = (now - std::exchange(flowed_, now)) / (time - watched_);
  if (bleeding_ >= Operation::dry) {
    first_bled_ = first_bled_.value_or(watched_);
    last_bled_ = time;
  }
  watched_ = time;
}

const Organ* Organs::of_solid(std::size_t solid) const {
  for (const Organ& organ : organs_) {
    if (std::cmp_equal(organ.solid(), solid)) return &organ;
  }
  return nullptr;
}

Wrench Organs::reaction(int solid) const {
  Wrench sum;
  for (const Organ& organ : organs_) {
    const Wrench own = organ.reaction(solid);
    sum = {sum.force + own.force, sum.torque + own.torque};
  }
  return sum;
}

double Organs::removed_by(std::size_t tool) const {
  double volume = 0;
  for (const Organ& organ : organs_) volume += organ.removed_by(tool);
  return volume;
}

Operation Organs::operation() const {
  if (organs_.empty()) return {};
  Operation now{lost_before_ + flowed(true), bleeding_, last_bled_ - first_bled_.value_or(0)};
  if (bleeding_ >= Operation::dry) now.time_to_haemostasis.reset();
  for (const Organ& organ : organs_) {
    const TissueEntry& entry = layout_.definition.tissues[now.tissues.size()];
    const TissueStatistics statistics = organ.tissue().statistics();
    const TissueReading& reading = now.tissues.emplace_back(TissueReading{
        statistics.elements, statistics.element_size, organ.cut_area(), organ.tissue().volumes()});
    for (std::size_t k = 0; const RegionVolumes& region : reading.regions) {
      if (k > 0 && is_tumour(entry.regions[k - 1])) {
        now.tumour_initial += region.initial;
        now.tumour_left += region.left;
      } else {
        now.healthy_removed += region.removed + region.lost;
      }
      ++k;
    }
  }
  return now;
}

}  // namespace cruor
