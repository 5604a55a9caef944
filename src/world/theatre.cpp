#include "world/theatre.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cruor {
namespace {

constexpr double interval = 0.01;     // s
constexpr float arc_reach = 1.5e-3F;  // m of air that an electrode's current crosses

/// An electrode's load in a half-space that lies `gap` from it.
float half_space_load(float radius, float gap) {
  return gap < radius ? 1 - 5 * gap / (8 * radius) : 3 * radius / (8 * gap);
}

}  // namespace

Theatre::Theatre(const Layout& layout, Simulation& simulation)
    : layout_(layout), simulation_(simulation), heat_given_(layout.definition.tools.size()) {
  for (int k = 0; const Source& source : simulation.copy_of(simulation.state().sources)) {
    // A source that lies on no solid, or on an instrument, is a cannula.
    const std::vector<Outlet> outlets =
        download(simulation.backend(), source.outlets, source.outlet_count);
    const int solid = source.solid >= 0
                          ? source.solid
                          : layout.solid_under(outlets[0].position, 1.5F * layout.spacing);
    if (solid >= 0 && !layout.definition.solids[solid].of_tool)
      wounds_.push_back({k, solid, outlets, std::vector<float>(outlets.size())});
    ++k;
  }
  update(0);
}

void Theatre::keep_up() {
  const double seconds = simulation_.control().time - time_;
  if (seconds < interval) return;
  time_ = simulation_.control().time;
  update(static_cast<float>(seconds));
}

void Theatre::update(float seconds) {
  const State& state = simulation_.state();
  if (wounds_.empty() && state.tools.count == 0) return;
  poses_.clear();
  for (std::size_t s = 0; s < layout_.solids.size(); ++s) poses_.push_back(layout_.pose(s, time_));
  for (int t = 0; const Tool& tool : simulation_.copy_of(state.tools)) {
    if (tool.kind == ToolKind::cautery) cauterise(t, tool);
    ++t;
  }
  const int parts = static_cast<int>(seconds / TissueHeat::longest_step) + 1;
  for (auto& [solid, tissue] : tissues_) {
    for (int part = 0; part < parts && tissue.is_warm(); ++part)
      tissue.spread(seconds / static_cast<float>(parts));
  }
  const std::vector<Source> sources = simulation_.copy_of(state.sources);
  for (Wound& wound : wounds_) {
    const float open = openness(wound, sources[wound.source], seconds);
    if (open != sources[wound.source].openness)
      simulation_.set(&state.sources[wound.source].openness, open);
  }
}

void Theatre::cauterise(int index, const Tool& tool) {
  const auto joules = static_cast<float>(tool.electrode.heat -
                                         std::exchange(heat_given_[index], tool.electrode.heat));
  // Blood carries the current further than an arc does.
  const bool wet = tool.electrode.liquid_load > 0.1 * Electrode::unit;
  const float reach = wet ? 12 * tool.radius : arc_reach + 0.5F * layout_.spacing;
  float load = 0;
  for (int s = 0; s < std::ssize(layout_.solids); ++s) {
    const Vec3f tip = poses_[s].to_local(poses_[tool.solid].to_world(tool.tip));
    if (layout_.definition.solids[s].of_tool ||
        layout_.solids[s].bounds().distance_squared(tip) > square(reach))
      continue;
    const float gap = max(layout_.solids[s].nearest(tip).distance, 0.0F);
    if (gap > reach) continue;
    load += half_space_load(tool.radius, gap);
    if (joules > 0)
      tissues_.try_emplace(s, layout_.solids[s]).first->second.heat(tip, tool.radius, joules);
  }
  simulation_.set(&simulation_.state().tools[index].electrode.tissue_load, load);
}

float Theatre::openness(Wound& wound, const Source& source, float seconds) const {
  const WorldDefinition& world = layout_.definition;
  // Only a slow wound clots shut: between the grades of an ooze and of an arteriole, in mL/min.
  const double flow = 6e7 * layout_.particle_volume() *
                      (source.flowed - std::exchange(wound.flowed, source.flowed)) /
                      max<double>(seconds, interval);
  if (const auto& clotting_time = world.materials[source.material].clotting_time;
      clotting_time && source.flowed > 0) {
    wound.clot_age += seconds * world.clotting_time_scale / *clotting_time *
                      ramp(static_cast<float>(flow), 10, 5);
  }
  const float unplugged = 1 - clot_at_age(wound.clot_age);
  if (world.tools.empty()) return unplugged;

  const auto width = static_cast<float>(world.sources[wound.source].diameter.value_or(0));
  const auto tissue = tissues_.find(wound.solid);
  std::vector<float> open(wound.outlets.size());
  for (std::size_t k = 0; k < open.size(); ++k) {
    const Vec3f outlet = wound.outlets[k].position;
    if (tissue != tissues_.end() && tissue->second.warmth_at(outlet) > 1) {
      // A vessel is sealed when its wall is cooked to a depth of most of its own width.
      const Wall wall = layout_.solids[wound.solid].nearest(outlet);
      const float warmth =
          tissue->second.warmth_at(outlet - (wall.distance + 0.75F * width) * wall.normal);
      wound.damage[k] += seconds * Arrhenius::vessel_wall().rate(warmth);
    }
    open[k] =
        ramp(wound.damage[k], 1, 0) * pressed_open(poses_[wound.solid].to_world(outlet), width);
  }

  bool changed = false;
  const int count = source.outlet_count;
  for (int k = 2 * count - 1, detour = 0; k >= 0; --k) {
    detour = open[k % count] > 0 ? 0 : detour + 1;
    if (k < count)
      changed |= std::exchange(wound.outlets[k].detour, min(detour, count)) != min(detour, count);
  }
  if (changed) upload(simulation_.backend(), source.outlets, wound.outlets);
  return unplugged * std::accumulate(open.begin(), open.end(), 0.0F) / static_cast<float>(count);
}

/// The flow falls with the gap under an instrument, from half the wound's width to nothing where a
/// particle no longer fits.
float Theatre::pressed_open(Vec3f point, float width) const {
  const float reach = max(0.5F * width, layout_.spacing);
  float open = 1;
  for (std::size_t s = layout_.solids.size() - heat_given_.size(); s < layout_.solids.size(); ++s) {
    const Vec3f local = poses_[s].to_local(point);
    if (layout_.solids[s].bounds().distance_squared(local) < square(reach))
      open =
          min(open, ramp(layout_.solids[s].nearest(local).distance, 0.2F * layout_.spacing, reach));
  }
  return open;
}

}  // namespace cruor
