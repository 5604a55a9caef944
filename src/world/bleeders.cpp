#include "world/bleeders.hpp"

#include <algorithm>
#include <utility>

#include "math/random.hpp"
#include "surgery/opening.hpp"

namespace cruor {

Stumps::Stumps(const Layout& layout, Simulation& simulation, int source, int vessel)
    : vessel_(vessel),
      disc_(disc_lattice(layout.definition.sources[source].diameter.value_or(0), layout.spacing)),
      area_(layout.opening(source).area),
      feed_(simulation, source, most_stumps * disc_.size()) {}

bool Stumps::add_outlets(const SurgicalField& field, const VesselEnd& end) {
  const Vec3f center = field.position(end.point);
  const Vec3f direction = cast<float>(field.tissue.direction(end.point, end.rest_direction));
  const Vec3f across = field.layout.spacing * perpendicular(direction);
  bool found = false;
  const auto add = [&](const std::optional<Outlet>& outlet) {
    if (!outlet) return;
    found = true;
    const auto crowds = [&](const Outlet& other) { return field.room.crowd(*outlet, other); };
    if (std::ranges::none_of(outlets_, crowds)) outlets_.push_back(*outlet);
  };
  for (const Vec3f& spot : disc_)
    add(field.room.over(center + spot.x * across + spot.y * cross(direction, across), direction));
  if (!found) add(field.room.along_cut(center, cast<float>(field.tissue.normal(end.point))));
  return found;
}

void Stumps::update(const SurgicalField& field) {
  outlets_.clear();
  float open = 0;
  int ends = 0;
  for (const VesselEnd& end : field.tissue.vessel_ends()) {
    if (end.vessel != vessel_ || std::cmp_equal(ends, most_stumps)) continue;
    if (end.id > newest_end_) plug_.loosen(1);
    newest_end_ = max(newest_end_, end.id);
    const float own =
        field.uncooked(end.point.rest - sealing_depth * end.diameter * end.rest_direction,
                       &TissueHeat::Scar::vessel_damage) *
        field.pressing.open_at(field.position(end.point), static_cast<float>(end.diameter));
    if (own == 0 || !add_outlets(field, end)) continue;
    open += own;
    ++ends;
  }
  if (!std::exchange(is_open_, ends > 0) && ends == 0) return;
  Source source = feed_.source();
  source.openness = open * plug_.openness(field.layout, source, field.seconds);
  // Where outlets were lost, the others run faster rather than closer together.
  const double room = (static_cast<double>(outlets_.size()) + 0.5) * square(field.layout.spacing);
  if (ends > 0)
    source.advance = static_cast<float>(field.layout.particle_volume() / min(ends * area_, room));
  feed_.send(source, outlets_);
}

Ooze::Ooze(Simulation& simulation, int source) : feed_(simulation, source, most_outlets) {}

/// Returns the area that is not sealed.
double Ooze::weigh_patches(const SurgicalField& field) {
  flows_.clear();
  double area = 0, open_area = 0, flow = 0;
  for (const CutPatch& patch : field.tissue.cut_patches()) {
    double open = patch.area * field.uncooked(patch.point.rest, &TissueHeat::Scar::damage);
    if (open > 0) open *= field.pressing.open_at(field.position(patch.point), 0);
    area += patch.area;
    open_area += open;
    flows_.push_back(flow += open * patch.perfusion * depth);
  }
  if (area > area_) plug_.loosen(1 - area_ / area);
  area_ = area;
  return open_area;
}

std::optional<Ooze::Site> Ooze::draw_site(const SurgicalField& field, std::size_t turn) {
  constexpr int most_tries = 6;
  const auto random = [&] { return noise(~field.layout.definition.seed, draws_++); };
  for (int tries = 1; tries <= most_tries; ++tries) {
    const auto drawn = std::ranges::upper_bound(flows_, (0.5 + 0.5 * random()) * flows_.back());
    const CutPatch& patch = field.tissue.cut_patches()[drawn - flows_.begin()];
    const Vec3f center = field.position(patch.point);
    const Vec3f normal = cast<float>(field.tissue.normal(patch.point));
    const Vec3f across = static_cast<float>(0.5 * sqrt(patch.area)) * perpendicular(normal);
    Vec3f point = center + random() * across;
    point += random() * cross(normal, across);
    std::optional<Outlet> outlet = field.room.over(point, normal);
    // The first outlet must be found somewhere. The others may wait for a later draw.
    if (!outlet && (tries == most_tries) && (turn == 0 || turn < sites_.size()))
      outlet = field.room.along_cut(center, normal);
    const auto crowds = [&](const Site& other) {
      return other.point.voxel >= 0 && field.room.crowd(*outlet, other.outlet);
    };
    if (outlet && std::ranges::none_of(sites_, crowds))
      return Site{patch.point, outlet->position + outlet->shift - center, *outlet};
  }
  return {};
}

void Ooze::update(const SurgicalField& field) {
  const double open_area = weigh_patches(field);
  const double flow = flows_.empty() ? 0 : flows_.back();
  if (flow == 0 && sites_.empty()) return;
  Source source = feed_.source();
  // An outlet moves after its turn, when its bud is smallest.
  const std::int64_t released = Source::released(source.flowed), count = std::ssize(sites_);
  for (std::int64_t turn = std::exchange(released_, released), moved = 0;
       turn < released && moved < count; ++turn, ++moved)
    sites_[turn % count].point.voxel = -1;
  const double spacing = field.layout.spacing;
  // Each bud that moves stirs the pool over it, so there are only as many as keep the streams slow.
  constexpr double stream_speed = 0.1;  // m/s
  const double useful =
      min(1 + flow / (stream_speed * square(spacing)), open_area / square(2 * spacing));
  const double wanted = flow > 0 ? clamp<double>(useful, 1, most_outlets) : 0;
  sites_.resize(min(sites_.size(), static_cast<std::size_t>(wanted)));

  for (std::size_t turn = 0; turn < sites_.size(); ++turn) {
    Site& site = sites_[turn];
    const Vec3f direction = site.outlet.direction;
    const Vec3f foot =
        field.position(site.point) + site.offset - 0.5F * field.layout.spacing * direction;
    if (const std::optional<Outlet> outlet =
            field.tissue.exists(site.point) ? field.room.over(foot, direction) : std::nullopt) {
      site.outlet = *outlet;
    } else {
      site.point.voxel = -1;
      site = draw_site(field, turn).value_or(site);
    }
  }
  std::erase_if(sites_, [](const Site& site) { return site.point.voxel < 0; });
  if (sites_.size() < static_cast<std::size_t>(wanted)) {
    if (const std::optional<Site> site = draw_site(field, sites_.size())) sites_.push_back(*site);
  }

  outlets_.clear();
  for (const Site& site : sites_) outlets_.push_back(site.outlet);
  source.drive.flow = flow / field.layout.particle_volume();
  source.openness = sites_.empty() ? 0 : plug_.openness(field.layout, source, field.seconds);
  source.advance = static_cast<float>(spacing / max<double>(static_cast<double>(sites_.size()), 1));
  feed_.send(source, outlets_);
}

}  // namespace cruor
