#include "render/stains.hpp"

#include <utility>

#include "math/random.hpp"
#include "render/optics.hpp"
#include "surgery/opening.hpp"

namespace cruor {
namespace {

// In spacings.
constexpr float touching = 0.9F;
constexpr float cell_size = 0.6F;
constexpr float mark_radius = 1.15F;
constexpr float longest_trail = 40;

constexpr double film_thickness = 4e-5;  ///< m
constexpr float wound_films = 40;        ///< a wound is as dark as this many films

bool takes_stains(const SolidDefinition& solid) { return solid.appearance.stains.value_or(false); }

}  // namespace

Stains::Stains(const Layout& layout) : layout_(layout) {
  for (const MaterialDefinition& material : layout.definition.materials) {
    const Optics optics(material.appearance);
    films_.push_back(cast<float>((optics.scattering > 0 ? film_thickness : 0) * optics.absorption));
  }
  mark_wounds();
}

void Stains::mark_wounds() {
  const WorldDefinition& world = layout_.definition;
  for (std::size_t k = 0; k < world.sources.size(); ++k) {
    const SourceDefinition& source = world.sources[k];
    const int solid = layout_.solid_index(source.on);
    const Vec3f film = films_[layout_.material_index(source.material)];
    // A wound that opens later, or a cannula in steel, shows nothing until it bleeds.
    if (solid < 0 || largest(film) == 0 || source.start > 0 || !takes_stains(world.solids[solid]) ||
        world.solids[solid].appearance.kind > SolidKind::brain) {
      continue;
    }
    for (const Outlet& outlet : lay_out_opening(layout_, k).outlets) {
      const Wall wall = layout_.solids[solid].nearest(outlet.position);
      const Vec3f point = outlet.position - wall.distance * wall.normal;
      fresh_.push_back({static_cast<std::size_t>(solid), layout_.origin + cast<double>(point),
                        wall.normal, layout_.spacing, 1, wound_films * film});
    }
  }
}

std::vector<StainMark> Stains::update(const Moment& moment) {
  std::unordered_map<std::uint32_t, Touch> touches;
  const float reach = touching * layout_.spacing;
  for (std::size_t solid = 0; solid < layout_.solids.size(); ++solid) {
    if (!takes_stains(layout_.definition.solids[solid])) continue;
    const Region& region = layout_.solids[solid];
    const Bounds<float> near = region.bounds().grown(reach);
    for (const Particle& particle : moment.particles) {
      if (largest(films_[particle.material]) == 0) continue;
      const Touch touch{solid, layout_.place(moment.poses[solid].to_local(particle.position))};
      if (!near.contains(touch.point) || region.nearest(touch.point).distance > reach) continue;
      const auto last = touches_.find(particle.id);
      const bool stayed = last != touches_.end() && last->second.solid == solid;
      mark_trail(touch, stayed ? last->second.point : touch.point, particle);
      touches.insert_or_assign(particle.id, touch);
    }
  }
  touches_ = std::move(touches);
  return std::exchange(fresh_, {});
}

/// A running drop moves many spacings between frames.
void Stains::mark_trail(const Touch& touch, Vec3f from, const Particle& particle) {
  const float spacings = length(touch.point - from) / layout_.spacing;
  const int steps = spacings > longest_trail ? 1 : 1 + static_cast<int>(spacings / cell_size);
  for (int step = 0; step < steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    mark({touch.solid, touch.point + share * (from - touch.point)}, particle);
  }
}

void Stains::mark(const Touch& touch, const Particle& particle) {
  const Wall wall = layout_.solids[touch.solid].nearest(touch.point);
  if (abs(wall.distance) > 2 * layout_.spacing) return;
  const Vec3f point = touch.point - wall.distance * wall.normal;
  // A cell is named from a little way out, so that each side of a sheet has its own.
  const Vec3f cell = point / (cell_size * layout_.spacing) + 0.9F * wall.normal;
  std::uint64_t key = touch.solid;
  for (int axis = 0; axis < 3; ++axis) key = scramble(scramble(key) + std::llround(cell[axis]));

  const auto [entry, is_new] = cells_.try_emplace(key, 0);
  const float gain = particle.concentration - entry->second;
  if (!is_new && gain < 0.2F) return;
  entry->second = particle.concentration;
  fresh_.push_back({touch.solid, layout_.origin + cast<double>(point), wall.normal,
                    mark_radius * layout_.spacing, is_new ? 1.0F : 0.0F,
                    gain * films_[particle.material]});
}

}  // namespace cruor
