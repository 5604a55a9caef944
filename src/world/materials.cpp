#include "world/materials.hpp"

#include <cmath>

#include "physics/tension.hpp"
#include "world/complete.hpp"

namespace cruor {
namespace {

/// Chen, Dang and Ye blend velocities by a weight w at each step of 20 ms. So a deformation fades
/// by (1 - w) in that time. The stiffness runs from a soft clot's at 0 to none at 1, and at their
/// 0.8 the two give about the viscosity of blood at rest. Returns the shear modulus.
double constrain_shape(Material& material, double weight, double spacing) {
  constexpr double their_step = 0.02, clot_modulus = 2000;
  constexpr double kernel_variance = 0.3;  // along an axis, in spacings squared
  const double modulus = clot_modulus * std::pow(1 - weight, 4);
  material.shape_stiffness = static_cast<float>(4 * modulus / (kernel_variance * square(spacing)));
  material.shape_fading = static_cast<float>(-std::log(max(1 - weight, 1e-9)) / their_step);
  // Just enough to stop neighbours ringing against each other.
  material.viscosity = static_cast<float>(0.05 * spacing * std::sqrt(material.density * modulus));
  material.thickening = 0;
  return modulus;
}

Material material_of(const MaterialDefinition& definition, int index) {
  Material material{.density = static_cast<float>(definition.density),
                    .viscosity = static_cast<float>(definition.viscosity),
                    .tension = static_cast<float>(definition.surface_tension),
                    .phase = index};
  if (const auto& curve = definition.shear_thinning) {
    material.thickening = static_cast<float>(curve->rest_viscosity - definition.viscosity);
    material.thinning_time = static_cast<float>(curve->time);
    material.thinning_a = static_cast<float>(curve->a);
    material.thinning_exponent = static_cast<float>((curve->n - 1) / curve->a);
  }
  return material;
}

/// The errors of a liquid's pressure would fling particles a thousand times lighter. So a gas has
/// a quarter of the inertia of the densest liquid, with its own weight and kinematic viscosity.
void add_ballast(Material& gas, float densest) {
  gas.ballast = max(0.25F * densest - gas.density, 0.0F);
  gas.viscosity *= 1 + gas.ballast / gas.density;
  gas.density += gas.ballast;
}

void limit(float& longest, double step) { longest = min(longest, static_cast<float>(step)); }

/// The period of the shortest capillary wave sets the step (Brackbill, Kothe and Zemach 1992). The
/// smoothed curvature does not see that wave, so twice their limit holds.
void allow_for_tension(Settings& settings, double density, double tension) {
  if (tension <= 0) return;
  settings.has_tension = true;
  limit(settings.longest_step,
        2 * std::sqrt(density * std::pow(settings.spacing, 3) / (2 * pi * tension)));
}

}  // namespace

std::set<int> materials_in_use(const Layout& layout) {
  std::set<int> used;
  for (int k = 0; k < std::ssize(layout.definition.materials); ++k) {
    if (is_in_use(layout.definition.materials[k], layout.definition)) used.insert(k);
  }
  return used;
}

MaterialTables tabulate_materials(const Layout& layout, Settings& settings) {
  const WorldDefinition& world = layout.definition;
  const int count = static_cast<int>(world.materials.size());
  MaterialTables tables{{}, std::vector<Interface>(static_cast<std::size_t>(count) * count)};
  std::vector<Material>& materials = tables.materials;
  for (int k = 0; k < count; ++k) materials.push_back(material_of(world.materials[k], k));
  const std::set<int> used = materials_in_use(layout);
  float densest = 0;
  for (const int k : used) densest = max(densest, materials[k].density);
  for (const int k : used) {
    if (world.materials[k].is_gas) add_ballast(materials[k], densest);
  }

  settings.several_liquids = used.size() > 1;
  for (const InterfaceDefinition& pair : world.interfaces) {
    const int a = layout.material_index(pair.between[0]),
              b = layout.material_index(pair.between[1]);
    if (!used.contains(a) || !used.contains(b)) continue;
    if (*pair.miscible) {
      settings.mixes = true;
      materials[max(a, b)].phase = min(materials[max(a, b)].phase, min(a, b));
      continue;
    }
    settings.seeps |= materials[a].density != materials[b].density;
    const auto tension = static_cast<float>(*pair.tension);
    const auto wetting = static_cast<float>(std::cos(*pair.contact_angle)) *
                         (pair.through == pair.between[0] ? 1.0F : -1.0F);
    const float share = materials[a].density / (materials[a].density + materials[b].density);
    tables.interfaces[a * count + b] = {share * tension, wetting};
    tables.interfaces[b * count + a] = {(1 - share) * tension, -wetting};
    settings.parting_pressure =
        max(settings.parting_pressure, cohesion_share * max(share, 1 - share) * tension /
                                           WideKernel{settings.spacing}.moment());
    allow_for_tension(settings, materials[a].density + materials[b].density, tension);
  }

  float thinnest = huge;
  for (const int k : used) {
    Material& material = materials[k];
    if (const auto& weight = world.materials[k].shape_constraint) {
      const double modulus = constrain_shape(material, *weight, world.spacing);
      settings.keeps_shape |= modulus > 0;
      if (modulus > 0)
        limit(settings.longest_step, 0.4 * world.spacing * std::sqrt(material.density / modulus));
    }
    thinnest = min(thinnest, material.viscosity);
    settings.least_density = min(settings.least_density, material.density);
    if (const auto& time = world.materials[k].clotting_time) {
      material.coagulates = settings.ages = true;
      material.clotting_rate = static_cast<float>(min(world.clotting_time_scale / *time, 1e6));
    }
    settings.thins |= material.thickening != 0;
    allow_for_tension(settings, material.density, material.tension);
    // Explicit viscosity is stable while momentum diffuses less than a spacing in a step.
    const double thickest = material.viscosity + max(material.thickening, 0.0F);
    if (thickest > 0)
      limit(settings.explicit_step, 0.125 * square(world.spacing) * material.density / thickest);
  }
  if (settings.seeps && settings.has_tension && !settings.grid.period.any)
    settings.contrast = (densest - settings.least_density) / (densest + settings.least_density);
  for (std::size_t s = 0; s < world.solids.size(); ++s) {
    const SolidDefinition& solid = world.solids[s];
    const bool is_wall = solid.hollow || std::holds_alternative<Plane>(solid.shape);
    if (!is_wall && !used.empty() && (solid.of_tool || !layout.keyframes[s].empty()))
      settings.wake_viscosity = thinnest;
  }
  return tables;
}

}  // namespace cruor
