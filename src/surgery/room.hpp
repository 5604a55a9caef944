#pragma once

#include "physics/chambers.hpp"
#include "physics/sorting.hpp"

// A source can add only as much as the liquid over it makes room for. A sealed chamber takes what
// it held when it was found sealed, and then only what leaves it. Liquid that is hemmed in some
// other way, as by a crack too narrow for a particle, comes to the ceiling of pressure, which
// stalls it.
namespace cruor {

struct GaugeRoom {
  static constexpr const char* name = "sources";

  CRUOR_INLINE void operator()(const State& state, int s) const {
    constexpr int most_samples = 8;
    const Control& control = *state.control;
    Source& source = state.sources[s];
    if (source.is_metered || state.settings.settling) return;
    const bool doubtful = control.strained || control.jammed;
    const int samples = control.census > 0 || doubtful ? min(source.outlet_count, most_samples) : 0;
    int wet = 0, sealed = 0, strained = 0;
    float held = 0;
    for (int k = 0; k < samples && source.openness > 0; ++k) {
      const int j = source.outlets[k].detour > 0 ? -1 : particle_over(state, source, k);
      if (j < 0) continue;
      ++wet;
      if (doubtful && is_crammed(state, j)) ++strained;
      if (control.census == 0) continue;
      const ChamberSums total = Body<ChamberSums>(state, j).total();
      if (is_sealed(state, total)) ++sealed, held = max(held, total.count);
    }

    const float recovered = source.yield + 0.1F * control.step / control.easing_time;
    source.yield =
        3 * strained > wet ? max(0.5F * source.yield - 0.05F, 0.0F) : min(recovered, 1.0F);
    if (control.census == 0) return;
    if (2 * sealed <= wet) {
      source.capacity = 0;
      source.ceiling = huge;
      return;
    }
    if (source.capacity == 0 && source.swell == 0) return;
    if (source.capacity == 0) source.capacity = (1 + state.settings.tolerance) * held + 1;
    source.ceiling =
        static_cast<double>(Source::released(source.flowed)) + ::floorf(source.capacity - held);
  }

 private:
  /// While all is jammed, pressure shows which liquid is to blame. A small pocket jams nothing, but
  /// it grows denser than a birth ever leaves a particle and those next to it.
  static CRUOR_INLINE bool is_crammed(const State& state, int i) {
    const Control& control = *state.control;
    const float pressure = state.sorted.position[i].scalar +
                           (state.sorted.correction ? state.sorted.correction[i] : 0);
    float density = Kernel::peak + state.contacts.share[i].scalar;
    SingleSite{i}.for_each_neighbour(
        state.lists, [&](const SingleSite::Neighbour& neighbour) __attribute__((always_inline)) {
          density += state.settings.kernel.value(length_squared(state.settings.grid.period.shortest(
              state.sorted.position[i].vector - neighbour.load(state.sorted.position).vector)));
        });
    return density > 1.25F ||
           (control.jammed && (density > 1.01F || pressure > 0.5F * control.ceiling));
  }

  /// The nearest that the outlet can see, or -1 if it is dry.
  static CRUOR_INLINE int particle_over(const State& state, const Source& source, int outlet) {
    Vec3f point = source.outlets[outlet].position;
    if (source.solid >= 0) {
      const Solid& carrier = state.solids[source.solid];
      point = carrier.now.to_world(point + carrier.shape.mesh.share * source.outlets[outlet].shift);
    }
    int nearest = -1;
    float least = huge;
    for_each_within(
        state, point,
        state.settings.grid.radius, [&](int j, Vec3f offset) __attribute__((always_inline)) {
          if (length_squared(offset) < least && !is_hidden(state, point - offset, point))
            nearest = j, least = length_squared(offset);
        });
    return nearest;
  }

  static CRUOR_INLINE bool is_hidden(const State& state, Vec3f from, Vec3f to) {
    bool hidden = false;
    for (const Solid& solid : state.solids)
      hidden = hidden || separates(solid.shape, solid.to_local(from), solid.to_local(to));
    return hidden;
  }
};

}  // namespace cruor
