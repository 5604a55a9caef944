#pragma once

#include "physics/pair_laws.hpp"
#include "physics/site.hpp"

// A particle's viscosity, density and tension, where shear or dilution changes them.
namespace cruor {

/// The shear rate, sqrt(2 D:D) of the rate of strain D. A wall that does not slip counts as liquid.
struct MeasureShear {
  static constexpr const char* name = "shear rate";

  template <class Site, class Real = typename Site::Real>
  CRUOR_INLINE void operator()(const State& state, const Site& site) const {
    const Kernel kernel = state.settings.kernel;
    const Period period = state.settings.grid.period;
    const Vec3<Real> position = site.load(state.sorted.position).vector;
    const Vec3<Real> velocity = site.load(state.sorted.velocity).vector;
    const Packed<Real> drag = site.load(state.contacts.drag);
    const Vec3<Real> to_wall =
        square(state.settings.spacing) * site.load(state.contacts.share).vector;
    const Vec3<Real> slip = drag.vector - drag.scalar * velocity;
    Vec3<Real> x = slip.x * to_wall, y = slip.y * to_wall, z = slip.z * to_wall;
    site.for_each_neighbour(state.lists, [&](const auto& neighbour) {
      const Pair<Real> pair(
          kernel, period.shortest(position - neighbour.load(state.sorted.position).vector));
      const Vec3<Real> change =
          pair.slope * (neighbour.load(state.sorted.velocity).vector - velocity);
      x += Scaled<Real>{change.x, pair.offset};
      y += Scaled<Real>{change.y, pair.offset};
      z += Scaled<Real>{change.z, pair.offset};
    });
    const Vec3<Real> stretch{x.x, y.y, z.z}, shear{x.y + y.x, y.z + z.y, z.x + x.z};
    site.store(state.sorted.shear_rate,
               sqrt(2.0F * length_squared(stretch) + length_squared(shear)));
  }
};

/// The Carreau-Yasuda curve.
CRUOR_INLINE float viscosity_at(const Material& material, float shear_rate) {
  if (material.thickening == 0) return material.viscosity;
  const float sheared = 1 + ::powf(material.thinning_time * shear_rate, material.thinning_a);
  return material.viscosity + material.thickening * ::powf(sheared, material.thinning_exponent);
}

/// A particle keeps its material, so that the ledger is exact. Liquids that mix do so particle by
/// particle, and each takes the properties of the mixture around it: a mean by volume, which for
/// viscosity is geometric (Arrhenius 1887).
struct BlendProperties {
  static constexpr const char* name = "properties";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Sorted& sorted = state.sorted;
    const float shear_rate = state.settings.thins ? sorted.shear_rate[i] : 0;
    const Material& own = state.materials[sorted.material[i]];
    Blend blend{viscosity_at(own, shear_rate), own.tension, 1};
    if (state.settings.mixes && diluted(state, i)) dilute(state, i, shear_rate, blend);
    sorted.blend[i] = blend;
    sorted.velocity[i].scalar = blend.viscosity;
  }

 private:
  static CRUOR_INLINE bool diluted(const State& state, int i) {
    bool found = false;
    SingleSite{i}.for_each_neighbour(state.lists, [&](const SingleSite::Neighbour& neighbour) {
      found |= state.sorted.material[neighbour.index] != state.sorted.material[i];
    });
    return found;
  }

  static CRUOR_INLINE void dilute(const State& state, int i, float shear_rate, Blend& blend) {
    const Sorted& sorted = state.sorted;
    const Material& own = state.materials[sorted.material[i]];
    // The particle counts as its nearest neighbours do, or it would always see mostly itself.
    float total = 1, same = 1, density = own.density, tension = own.tension, thicker = 0, ratio = 0;
    const Material* last = &own;
    SingleSite{i}.for_each_neighbour(state.lists, [&](const SingleSite::Neighbour& neighbour) {
      const Material& other = state.materials[sorted.material[neighbour.index]];
      if (other.phase != own.phase) return;
      const Vec3f offset = state.settings.grid.period.shortest(
          sorted.position[i].vector - sorted.position[neighbour.index].vector);
      const float weight = 1 - length_squared(offset) / square(state.settings.grid.radius);
      total += weight;
      density += weight * other.density;
      tension += weight * other.tension;
      if (&other == &own) {
        same += weight;
        return;
      }
      if (&other != last)
        ratio = ::logf((viscosity_at(other, shear_rate) + 1e-9F) / (blend.viscosity + 1e-9F));
      last = &other;
      thicker += weight * ratio;
    });
    blend = {(blend.viscosity + 1e-9F) * ::expf(thicker / total), tension / total, same / total};
    sorted.inverse_density[i] = total / density;
  }
};

}  // namespace cruor
