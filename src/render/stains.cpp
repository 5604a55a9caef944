#include "render/stains.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "math/random.hpp"
#include "render/appearances.hpp"
#include "render/optics.hpp"

namespace cruor {
namespace {

// In spacings.
constexpr float touching = 0.9F;
constexpr float cell_size = 0.6F;
constexpr float mark_radius = 1.2F, film_radius = 1.5F;
constexpr float longest_trail = 40;

/// A place darkens as more passes over it, but ever more slowly.
constexpr std::array<std::uint32_t, 5> marking_visits = {1, 2, 6, 18, 64};

constexpr double draining_time = 0.16;  ///< s
constexpr float least_wetness = 0.6F, most_wetness = 16;

constexpr double film_thickness = 1.9e-5;  ///< m
constexpr float wound_films = 50;          ///< a wound is as dark as this many films

/// In a burn's radii. The dabs of neighbours overlap, and the picture shows their weighted mean.
constexpr double burn_reach = 2.2;

bool takes_stains(const SolidDefinition& solid) { return solid.appearance.stains.value_or(false); }

}  // namespace

std::vector<StainMark> marks_of(std::span<const Burn> burns) {
  std::vector<StainMark> marks;
  marks.reserve(burns.size());
  for (const Burn& burn : burns) {
    marks.push_back({static_cast<std::size_t>(burn.solid),
                     burn.position,
                     {},
                     static_cast<float>(burn_reach * burn.radius),
                     1,
                     splat(burn.degree)});
  }
  return marks;
}

Stains::Stains(Layout layout)
    : layout_(std::move(layout)),
      carriers_(layout_),
      marked_wounds_(layout_.definition.sources.size()) {
  complete_appearances(layout_.definition);
  for (std::size_t s = 0; s < layout_.solids.size(); ++s)
    layout_.keyframes[s] = keyframes_of(layout_.definition.solids[s].motion);
  for (const MaterialDefinition& material : layout_.definition.materials) {
    const Optics optics(material.appearance);
    // Against air a film is duller and browner than the liquid, in every channel.
    const Vec3d absorption = optics.absorption + splat(0.15 * largest(optics.absorption));
    films_.push_back(cast<float>((optics.scattering > 0 ? film_thickness : 0) * absorption));
  }
}

void Stains::mark_wounds() {
  const WorldDefinition& world = layout_.definition;
  for (std::size_t k = 0; k < world.sources.size(); ++k) {
    if (std::exchange(marked_wounds_[k], 1) != 0) continue;
    const SourceDefinition& source = world.sources[k];
    const int solid = layout_.solid_index(source.on);
    const Vec3f film = films_[layout_.material_index(source.material)];
    // A wound that opens later, or a cannula in steel, shows nothing until it bleeds.
    if (solid < 0 || source.of_tissue || largest(film) == 0 || source.start > 0 ||
        !takes_stains(world.solids[solid]) ||
        !is_living(world.solids[solid].appearance.kind.value())) {
      continue;
    }
    for (const Outlet& outlet : layout_.opening(k).outlets) {
      const Wall wall = layout_.solids[solid].nearest(outlet.position);
      const Vec3f point = outlet.position - wall.distance * wall.normal;
      fresh_.push_back({static_cast<std::size_t>(solid), layout_.origin + cast<double>(point),
                        wall.normal, layout_.spacing, 1, wound_films * film});
    }
  }
}

void Stains::update(const World& world) {
  if (time_ != world.time()) {
    update({world.time(), world.solid_poses(), world.particles(), {}, {}, world.deformed_solids()});
  } else {
    file_marks(world.deformed_solids());
  }
}

void Stains::update(const Moment& moment) {
  const double interval = max(moment.time - std::exchange(time_, moment.time).value_or(0), 0.0);
  drain(interval);
  file_marks(moment.deformed);
  std::unordered_map<std::uint32_t, Touch> touches;
  for (std::size_t solid = 0; solid < layout_.solids.size(); ++solid) {
    if (!takes_stains(layout_.definition.solids[solid])) continue;
    for (const Particle& particle : moment.particles) {
      if (largest(films_[particle.material]) == 0) continue;
      const std::optional<Touch> touch =
          touch_of(solid, layout_.place(moment.poses[solid].to_local(particle.position)));
      if (!touch) continue;
      const auto last = touches_.find(particle.id);
      const bool stayed = last != touches_.end() && last->second.solid == solid;
      mark_trail(*touch, stayed ? last->second.point : touch->point, particle, interval);
      touches.insert_or_assign(particle.id, *touch);
    }
  }
  touches_ = std::move(touches);
  file_marks({});
}

void Stains::file_marks(std::span<const DeformedSolid> deformed) {
  carriers_.show(deformed);
  mark_wounds();
  for (const StainMark& mark : std::exchange(fresh_, {})) {
    if (carriers_.sheet(mark.solid) != nullptr) {
      carriers_.keep(mark);
    } else {
      lasting_.push_back(mark);
    }
  }
}

std::optional<Stains::Touch> Stains::touch_of(std::size_t solid, Vec3f point) const {
  const float reach = touching * layout_.spacing;
  if (const PliantSheet* sheet = carriers_.sheet(solid)) {
    const Bvh mesh = sheet->collider(1).mesh;
    const int face = mesh.nearest(point, reach);
    if (face < 0) return {};
    const Triangle under = mesh.triangle(face);
    return Touch{solid, sheet->rest_position({face, under.weights_at(point)}),
                 sheet->turned_back(face, 1, unit(under.offset_to(point)))};
  }
  const Region& region = layout_.solids[solid];
  if (!region.bounds().grown(reach).contains(point) || region.nearest(point).distance > reach)
    return {};
  return Touch{solid, point};
}

std::optional<Wall> Stains::wall_under(const Touch& touch) const {
  const float reach = 2 * layout_.spacing;
  if (const PliantSheet* sheet = carriers_.sheet(touch.solid)) {
    const PliantSheet::Anchor anchor = sheet->anchor(touch.point, touch.normal, reach);
    if (anchor.face < 0) return {};
    return Wall{touch.normal, dot(touch.point - sheet->rest_position(anchor), touch.normal)};
  }
  const Wall wall = layout_.solids[touch.solid].nearest(touch.point);
  return abs(wall.distance) > reach ? std::nullopt : std::optional(wall);
}

void Stains::drain(double interval) {
  const auto left = static_cast<float>(std::exp(-interval / draining_time));
  std::erase_if(wet_, [&](Cell* cell) {
    cell->wetness = left * cell->wetness < least_wetness ? 0 : left * cell->wetness;
    return cell->wetness == 0;
  });
}

/// A running drop moves many spacings between frames.
void Stains::mark_trail(const Touch& touch, Vec3f from, const Particle& particle, double interval) {
  const float spacings = length(touch.point - from) / layout_.spacing;
  const int steps = spacings > longest_trail ? 1 : 1 + static_cast<int>(spacings / cell_size);
  for (int step = steps - 1; step >= 0; --step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    if (Cell* cell =
            cell_at({touch.solid, touch.point + share * (from - touch.point), touch.normal})) {
      visit(*cell, particle, static_cast<float>(std::exp(-share * interval / draining_time)));
    }
  }
}

Stains::Cell* Stains::cell_at(const Touch& touch) {
  const std::optional<Wall> under = wall_under(touch);
  if (!under) return nullptr;
  const Wall wall = *under;
  const Vec3f point = touch.point - wall.distance * wall.normal;
  const StainMark mark{touch.solid, layout_.origin + cast<double>(point), wall.normal,
                       mark_radius * layout_.spacing};
  return &cells_.try_emplace(key_of(mark), Cell{mark}).first->second;
}

/// A cell is named from a little way out, so that each side of a sheet has its own.
std::uint64_t Stains::key_of(const StainMark& mark) const {
  const Vec3f index =
      layout_.place(mark.position) / (cell_size * layout_.spacing) + 0.9F * mark.normal;
  std::uint64_t key = mark.solid;
  for (int axis = 0; axis < 3; ++axis) key = scramble(scramble(key) + std::llround(index[axis]));
  return key;
}

void Stains::visit(Cell& cell, const Particle& particle, float wetness) {
  if (cell.wetness == 0) wet_.push_back(&cell);
  cell.wetness = min(cell.wetness + max(wetness, least_wetness), most_wetness);
  cell.mark.optical_depth = particle.concentration * films_[particle.material];

  if (cell.visits > 0 && cell.last_visitor == particle.id) return;
  cell.last_visitor = particle.id;
  if (cell.visits > 5 && particle.concentration > cell.concentration + 0.25F) cell.visits = 5;
  if (std::ranges::count(marking_visits, ++cell.visits) == 0) return;
  cell.concentration = max(cell.concentration, particle.concentration);
  StainMark& mark = fresh_.emplace_back(cell.mark);
  mark.weight = cell.visits == 1   ? 0.3F
                : cell.visits == 2 ? 0.7F
                                   : 0;  // so a lone particle leaves a thin line
  // Each particle leaves its own amount all along its way, which draws streaks along the flow.
  const float amount = (cell.visits == 1 ? 0.28F : 0.7F) * (1 + 0.6F * noise(0, particle.id));
  mark.optical_depth = amount * mark.optical_depth;
}

std::vector<StainMark> Stains::film() const {
  std::vector<StainMark> marks;
  marks.reserve(wet_.size());
  for (const Cell* cell : wet_) {
    StainMark& mark = marks.emplace_back(cell->mark);
    mark.radius = film_radius * layout_.spacing;
    mark.weight = cell->wetness - least_wetness;
    mark.optical_depth = mark.weight * mark.optical_depth;
  }
  std::ranges::stable_sort(marks, {}, &StainMark::solid);
  return marks;
}

}  // namespace cruor
