// Liquid that is put into a world, or taken out of it, between steps.

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/fill.hpp"
#include "world/materials.hpp"
#include "world/parts.hpp"
#include "world/saved_state.hpp"

namespace cruor {
namespace {

/// Whether liquid of a material could be put in a box with no change to the steps or the domain.
bool is_ready_for(const Layout& layout, const std::string& material, const Bounds<double>& box) {
  const DomainDefinition domain = layout.definition.domain.value_or(DomainDefinition{});
  const Bounds<double> room =
      Bounds<double>{domain.min, domain.max}.grown(-50 * layout.definition.spacing);
  return materials_in_use(layout).contains(layout.material_index(material)) &&
         (!domain.is_default || (room.contains(box.low) && room.contains(box.high)));
}

}  // namespace

void World::Parts::admit(HostParticles particles) {
  const Control& control = simulation.control();
  const std::size_t count = particles.id.size();
  if (control.stored + count > simulation.most_particles() ||
      control.next_id + count > std::numeric_limits<std::uint32_t>::max())
    throw InputError("", fmt::format("there is no room for {} more particles", count));
  for (std::size_t k = 0; k < count; ++k)
    particles.id[k] = static_cast<std::uint32_t>(control.next_id + k);
  const std::vector<std::uint8_t> materials = particles.material;
  simulation.add_particles(std::move(particles));
  const bool is_start = control.time == 0;
  for (const std::uint8_t material : materials) ++(is_start ? initial : poured)[material];
  if (has_begun) globe.note_added(static_cast<double>(count));
}

std::size_t World::Parts::pour(std::span<const FluidDefinition> fluids) {
  if (fluids.empty()) return 0;
  const std::size_t room = simulation.most_particles() - simulation.control().stored;
  const Present present{simulation.control().time, positions(), has_begun ? &scenery : nullptr};
  HostParticles particles;
  for (const FluidDefinition* fluid = fluids.data();
       const std::vector<Vec3f>& places : fill_fluids(layout, fluids, room, present)) {
    const int material = layout.material_index(fluid->material);
    for (const Vec3f& place : places)
      particles.add(place, 0, material, cast<float>(fluid->velocity));
    ++fluid;
  }
  const std::size_t count = particles.id.size();
  admit(std::move(particles));
  return count;
}

std::size_t World::pour(const FluidDefinition& fluid) {
  WorldDefinition tried = definition();
  tried.fluids = {fluid};
  if (tried.domain && tried.domain->is_default) tried.domain.reset();
  complete(tried);
  const std::uint64_t first = parts_->simulation.control().next_id;
  if (is_ready_for(parts_->layout, fluid.material, bounds_of(fluid.shape))) {
    parts_->pour({&fluid, 1});
  } else {
    redefine(definition(), {&fluid, 1});
  }
  return parts_->simulation.control().next_id - first;
}

std::size_t World::add_particles(const std::string& material, std::span<const Vec3d> positions,
                                 std::span<const Vec3d> velocities) {
  if (!velocities.empty() && velocities.size() != positions.size()) {
    throw InputError("velocities", fmt::format("there are {}, but {} positions", velocities.size(),
                                               positions.size()));
  }
  const DomainDefinition domain = definition().domain.value_or(DomainDefinition{});
  Bounds<double> box;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    if (!(length(positions[k]) <= max_coordinate))
      check_point(indexed("positions", k), positions[k]);
    if (!domain.is_default && !Bounds<double>{domain.min, domain.max}.contains(positions[k]))
      throw InputError(indexed("positions", k), "is outside the domain");
    if (!velocities.empty() && !(length(velocities[k]) <= max_speed))
      check_range(indexed("velocities", k), length(velocities[k]), {0, max_speed, "m/s"});
    box.include(positions[k]);
  }
  if (positions.empty()) return 0;

  std::unique_ptr<Parts> renewed;
  if (!is_ready_for(parts_->layout, material, box)) {
    box = box.grown(definition().spacing);
    const FluidDefinition around{material, Box{box.low, box.high}};
    renewed = Parts::changed(save(), definition(), {&around, 1}, parts_->execution, parts_.get());
  }
  Parts& parts = renewed ? *renewed : *parts_;
  const int index = parts.layout.material_index(material);
  HostParticles particles;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    particles.add(parts.layout.place(positions[k]), 0, index,
                  velocities.empty() ? Vec3f{} : cast<float>(velocities[k]));
    particles.velocity.back().scalar = -parts.layout.spacing;  // it may be inside a solid
  }
  parts.admit(std::move(particles));
  if (renewed) take_over(std::move(renewed));
  return positions.size();
}

std::size_t World::remove_liquid(const std::optional<Shape>& shape, const std::string& material) {
  const Layout& layout = parts_->layout;
  const int wanted = layout.material_index(material);
  if (!material.empty() && wanted < 0) {
    std::vector<std::string> names;
    for (const MaterialDefinition& own : definition().materials) names.push_back(own.name);
    throw InputError("material", unknown_name("material", material, names));
  }
  std::optional<Region> region;
  if (shape) {
    check_shape("shape", *shape);
    if (!region.emplace(layout.region(*shape)).has_inside())
      throw InputError("shape", "the mesh is not closed, so it has no inside");
  }
  const HostParticles particles = parts_->simulation.particles();
  std::vector<int> doomed;
  for (int i = 0; i < std::ssize(particles.id); ++i) {
    if (particles.material[i] != Particles::removed &&
        (wanted < 0 || particles.material[i] == wanted) &&
        (!region || region->contains(particles.position[i].vector)))
      doomed.push_back(i);
  }
  parts_->simulation.drain(doomed);
  parts_->globe.note_added(-static_cast<double>(doomed.size()));
  return doomed.size();
}

}  // namespace cruor
