// Worlds that go on from a saved state. A change of entries is a save and a restore.

#include <algorithm>

#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/evacuate.hpp"
#include "world/parts.hpp"
#include "world/saved_state.hpp"

namespace cruor {
namespace {

/// The saved materials keep their indices, and those that have flowed stay in use.
void keep_materials(const SavedState& state, WorldDefinition& world) {
  const Archive archive = Archive::reading(state.arrays)["materials"];
  std::vector<MaterialDefinition> materials = state.definition.materials;
  for (MaterialDefinition& kept : materials) {
    const auto own = std::ranges::find(world.materials, kept.name, &MaterialDefinition::name);
    if (own != world.materials.end()) {
      kept = *own;
      world.materials.erase(own);
    }
    archive[kept.name].value("has_flowed", kept.has_flowed);
  }
  world.materials.insert(world.materials.begin(), materials.begin(), materials.end());
}

Layout finish(Layout layout, const StateArrays& arrays) {
  layout.start = time_of(arrays);
  layout.exchange(Archive::reading(arrays));
  return layout;
}

Vec3d origin_of(const SavedState& state) {
  Vec3d origin{};
  const Archive archive = Archive::reading(state.arrays)["layout"];
  archive.value("origin", origin).require(length(origin) < 1e4 * max_coordinate, "origin");
  return origin;
}

Layout same_layout(const SavedState& state, const Layout* earlier) {
  WorldDefinition world = state.definition;
  keep_materials(state, world);
  if (world.domain) {
    Archive::reading(state.arrays)["layout"].value("has_default_domain", world.domain->is_default);
  }
  return finish(Layout(complete(world), origin_of(state), earlier), state.arrays);
}

/// Takes from the state what it has no use for. The domain and the origin allow for `coming`.
Layout changed_layout(SavedState& state, WorldDefinition world,
                      std::span<const FluidDefinition> coming, const Layout* earlier) {
  bool is_anchored = true;
  Archive::reading(state.arrays)["layout"].value("is_anchored", is_anchored);
  disembody(world);
  keep_materials(state, world);
  if (world.domain && world.domain->is_default) world.domain.reset();
  const std::ptrdiff_t given = std::ssize(world.fluids);
  world.fluids.insert(world.fluids.end(), coming.begin(), coming.end());
  world = complete(std::move(world));

  // A default domain only grows under liquid, so none escapes for a change.
  if (const auto& old = state.definition.domain;
      is_anchored && old && world.domain && world.domain->is_default) {
    world.domain->min = min(world.domain->min, old->min);
    world.domain->max = max(world.domain->max, old->max);
  }
  Layout layout(std::move(world), is_anchored ? std::optional(origin_of(state)) : std::nullopt,
                earlier);
  std::vector<FluidDefinition>& fluids = layout.definition.fluids;
  fluids.erase(fluids.begin() + given, fluids.begin() + given + std::ssize(coming));
  for (const FluidDefinition& fluid : coming)
    layout.definition.materials[layout.material_index(fluid.material)].has_flowed = true;

  forget_changed(state, layout.definition);
  if (!is_anchored) {
    const Archive archive = Archive::writing(state.arrays);
    for (const auto& solid : state.definition.solids)
      archive["solids"][solid.name]["form"].forget();
    for (const auto& source : state.definition.sources)
      archive["sources"][source.name]["opening"].forget();
  }
  return finish(std::move(layout), state.arrays);
}

}  // namespace

std::unique_ptr<World::Parts> World::Parts::restored(const SavedState& state,
                                                     const Execution& execution,
                                                     const Parts* earlier) {
  auto parts = std::make_unique<Parts>(same_layout(state, earlier ? &earlier->layout : nullptr),
                                       execution, earlier);
  parts->exchange(Archive::reading(state.arrays));
  return parts;
}

std::unique_ptr<World::Parts> World::Parts::changed(SavedState state, const WorldDefinition& world,
                                                    std::span<const FluidDefinition> coming,
                                                    const Execution& execution,
                                                    const Parts* earlier) {
  auto parts = std::make_unique<Parts>(
      changed_layout(state, world, coming, earlier ? &earlier->layout : nullptr), execution,
      earlier);
  parts->exchange(Archive::reading(state.arrays));
  parts->take_up_values();
  parts->simulation.forget_clearances();
  parts->organs.wake();
  HostParticles liquid = parts->simulation.particles();
  bool is_displaced = false;
  for (int s = 0; const SolidDefinition& solid : parts->layout.definition.solids) {
    if (Archive::reading(state.arrays)["solids"][solid.name]["motion"].is_missing())
      is_displaced |= evacuate(parts->layout, parts->scenery, s, liquid);
    ++s;
  }
  if (is_displaced) parts->simulation.resettle(std::move(liquid));
  return parts;
}

void World::take_over(std::unique_ptr<Parts> parts) {
  parts->senses.take_over(parts_->senses);
  parts->scenery.outdate(parts_->scenery);
  parts->edition = parts_->edition + 1;
  parts_ = std::move(parts);
}

World::World(const SavedState& state, const std::optional<WorldDefinition>& changed,
             const Execution& execution)
    : parts_(changed ? Parts::changed(state, *changed, {}, execution, nullptr)
                     : Parts::restored(state, execution, nullptr)) {}

void World::restore(const SavedState& state, const std::optional<WorldDefinition>& changed) {
  take_over(changed ? Parts::changed(state, *changed, {}, parts_->execution, parts_.get())
                    : Parts::restored(state, parts_->execution, parts_.get()));
}

void World::redefine(const WorldDefinition& changed, std::span<const FluidDefinition> poured) {
  auto parts = Parts::changed(save(), changed, poured, parts_->execution, parts_.get());
  parts->pour(poured);
  take_over(std::move(parts));
}

std::uint64_t World::edition() const { return parts_->edition; }

}  // namespace cruor
