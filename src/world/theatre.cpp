#include "world/theatre.hpp"

#include <algorithm>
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

Theatre::Theatre(const Layout& layout, Simulation& simulation, const Scenery& scenery)
    : layout_(layout),
      simulation_(simulation),
      scenery_(scenery),
      heat_given_(layout.definition.tools.size()) {
  for (int k = 0; k < std::ssize(layout.definition.sources); ++k) {
    // A source that lies on no solid, or on an instrument, is a cannula.
    const Opening& opening = layout.opening(k);
    if (opening.solid >= 0 && !layout.definition.solids[opening.solid].of_tool)
      wounds_.emplace_back(layout, simulation, scenery, k, opening.solid, opening.outlets);
  }
  follow();
  update(0);
}

void Theatre::follow() {
  for (Wound& wound : wounds_) wound.follow();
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
  const Pressing pressing(layout_, time_);
  for (Wound& wound : wounds_) {
    const Source& source = sources[wound.source()];
    const auto [open, pressed] = wound.openness(source, pressing, heat_of(wound.solid()), seconds);
    Source& held = state.sources[wound.source()];
    if (open != source.openness) simulation_.set(&held.openness, open);
    if (pressed != source.pressed) simulation_.set(&held.pressed, pressed);
  }
}

void Theatre::cauterise(int index, const Tool& tool) {
  const auto joules = static_cast<float>(tool.electrode.heat -
                                         std::exchange(heat_given_[index], tool.electrode.heat));
  // Blood carries the current further than an arc does.
  const bool wet = tool.electrode.liquid_load > 0.1 * Electrode::unit;
  const float reach = wet ? 12 * tool.radius : arc_reach + 0.5F * layout_.spacing;
  float load = 0;
  const Vec3f tip = scenery_.pose(tool.solid).to_world(tool.tip);
  for (int s = 0; s < std::ssize(layout_.solids); ++s) {
    if (layout_.definition.solids[s].of_tool) continue;
    const float gap = max(scenery_.nearest(s, tip, reach).distance, 0.0F);
    if (gap > reach) continue;
    load += half_space_load(tool.radius, gap);
    if (joules > 0) tissues_[s].heat(scenery_.to_rest(s, tip), tool.radius, joules);
  }
  simulation_.set(&simulation_.state().tools[index].electrode.tissue_load, load);
}

const TissueHeat* Theatre::heat_of(int solid) const {
  const auto found = tissues_.find(solid);
  return found == tissues_.end() ? nullptr : &found->second;
}

}  // namespace cruor
