#include "world/wound.hpp"

#include <numeric>
#include <utility>

namespace cruor {

Pressing::Pressing(const Layout& layout, double time)
    : layout_(layout), first_body_(layout.solids.size() - layout.definition.tools.size()) {
  for (std::size_t s = first_body_; s < layout.solids.size(); ++s)
    poses_.push_back(layout.pose(s, time));
}

/// The flow falls with the gap under an instrument, from half the wound's width to nothing where a
/// particle no longer fits. A blade, which is a sheet, presses nothing shut.
float Pressing::open_at(Vec3f point, float width) const {
  const float reach = max(0.5F * width, layout_.spacing);
  float open = 1;
  for (std::size_t k = 0; k < poses_.size(); ++k) {
    const Region& body = layout_.solids[first_body_ + k];
    const Vec3f local = poses_[k].to_local(point);
    if (layout_.definition.tools[k].kind != ToolKind::scalpel &&
        body.bounds().distance_squared(local) < square(reach))
      open = min(open, ramp(body.nearest(local).distance, 0.2F * layout_.spacing, reach));
  }
  return open;
}

float Plug::openness(const Layout& layout, const Source& source, float seconds) {
  const WorldDefinition& world = layout.definition;
  // Only a slow wound clots shut: between the grades of an ooze and of an arteriole, in mL/min.
  const double flow = 6e7 * layout.particle_volume() *
                      (source.flowed - std::exchange(flowed_, source.flowed)) /
                      max<double>(seconds, 1e-9);
  if (const auto& clotting_time = world.materials[source.material].clotting_time;
      clotting_time && source.flowed > 0) {
    age_ += seconds * world.clotting_time_scale / *clotting_time *
            ramp(static_cast<float>(flow), 10, 5);
  }
  return 1 - clot_at_age(age_);
}

Wound::Wound(const Layout& layout, Simulation& simulation, const Scenery& scenery, int source,
             int solid, std::vector<Outlet> outlets)
    : layout_(&layout),
      simulation_(&simulation),
      scenery_(&scenery),
      source_(source),
      solid_(solid),
      at_rest_(outlets),
      outlets_(std::move(outlets)),
      damage_(outlets_.size()) {
  for (const Outlet& outlet : at_rest_)
    walls_.push_back(layout.solids[solid].nearest(outlet.position));
  if (scenery.deformable(solid)) feed_.emplace(simulation, source, outlets_.size());
}

void Wound::follow() {
  if (!feed_) return;
  const Deformable& carrier = *scenery_->deformable(solid_);
  if (std::exchange(changes_, carrier.changes()) == carrier.changes()) return;
  const PliantSheet& sheet = carrier.sheet();
  if (std::exchange(version_, carrier.version()) != carrier.version()) {
    anchors_.resize(at_rest_.size());
    for (std::size_t k = 0; k < at_rest_.size(); ++k) {
      const Wall& wall = walls_[k];
      anchors_[k] = sheet.anchor(at_rest_[k].position - wall.distance * wall.normal, wall.normal);
    }
  }
  for (std::size_t k = 0; k < outlets_.size(); ++k) {
    const PliantSheet::Anchor& anchor = anchors_[k];
    if (anchor.face < 0) continue;
    const auto place = [&](float done) {
      return sheet.position(anchor, done) +
             sheet.turned(anchor.face, done, walls_[k].distance * walls_[k].normal);
    };
    outlets_[k].position = place(0);
    outlets_[k].shift = place(1) - place(0);
    outlets_[k].direction = sheet.turned(anchor.face, 0.5F, at_rest_[k].direction);
  }
  feed_->send(feed_->source(), outlets_);
}

Vec3f Wound::position_of(std::size_t outlet) const {
  const Outlet& own = outlets_[outlet];
  return feed_ ? own.position + scenery_->deformable(solid_)->done() * own.shift
               : scenery_->pose(solid_).to_world(own.position);
}

Wound::Shares Wound::openness(const Source& source, const Pressing& pressing,
                              const TissueHeat* heat, float seconds) {
  const WorldDefinition& world = layout_->definition;
  const float unplugged = plug_.openness(*layout_, source, seconds);
  if (world.tools.empty() && !feed_) return {unplugged, 0};

  const auto width = static_cast<float>(world.sources[source_].diameter.value_or(0));
  std::vector<float> open(outlets_.size());
  float pressed = 0;
  for (std::size_t k = 0; k < open.size(); ++k) {
    if (feed_ && anchors_[k].face < 0) continue;
    const Vec3f outlet = at_rest_[k].position;
    if (heat != nullptr && heat->warmth_at(outlet) > 1) {
      const Wall& wall = walls_[k];
      const float warmth =
          heat->warmth_at(outlet - (wall.distance + sealing_depth * width) * wall.normal);
      damage_[k] += seconds * Arrhenius::vessel_wall().rate(warmth);
    }
    open[k] = ramp(damage_[k], 1, 0) * pressing.open_at(position_of(k), width);
    pressed += ramp(damage_[k], 1, 0) - open[k];
  }

  bool changed = false;
  const int count = source.outlet_count;
  for (int k = 2 * count - 1, detour = 0; k >= 0; --k) {
    detour = open[k % count] > 0 ? 0 : detour + 1;
    if (k < count)
      changed |= std::exchange(outlets_[k].detour, min(detour, count)) != min(detour, count);
  }
  if (changed) upload(simulation_->backend(), source.outlets, outlets_);
  return {unplugged * std::accumulate(open.begin(), open.end(), 0.0F) / static_cast<float>(count),
          unplugged * pressed / static_cast<float>(count)};
}

}  // namespace cruor
