#pragma once

#include "physics/state.hpp"

// The passes around the back end's sort, and the neighbour search for one lane.
namespace cruor {

/// The sort of the first `count` particles.
CRUOR_INLINE KeySort particle_keys(const State& state, int count) {
  int bits = 1;
  while (state.settings.grid.end_key() >> bits != 0) ++bits;
  return {state.sorted.unsorted_key, state.sorted.key, state.sorted.origin, count, bits};
}

struct ComputeKeys {
  static constexpr const char* name = "keys";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Grid& grid = state.settings.grid;
    const bool removed = state.particles.material[i] == Particles::removed;
    state.sorted.unsorted_key[i] =
        removed ? grid.end_key() : grid.key(state.particles.position[i].vector);
  }
};

/// Sends the unused room to the end, for a sort that cannot be told the count.
struct PadKeys {
  static constexpr const char* name = "pad keys";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    if (i >= state.control->sorting) state.sorted.unsorted_key[i] = state.settings.grid.end_key();
  }
};

/// Removed particles have sorted to the end, and are dropped here.
struct CountLive {
  static constexpr const char* name = "control";

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    control.count =
        first_not_below(state.sorted.key, control.sorting, state.settings.grid.end_key());
    // Liquid seldom becomes sealed in. It is looked for now and then, and when a solve has
    // struggled.
    const bool struggled =
        control.boldness < 0.3F || control.overload > 0 || control.jammed ||
        (state.sources.count > 0 && control.compression > 2 * state.settings.tolerance);
    const bool due = control.steps % 64 == 0 || control.sealed || struggled;
    control.census = due ? control.count : 0;
    control.gauging = control.stepping * state.sources.count;
    control.surveying =
        due || state.settings.has_tension || state.settings.seeps ? control.count : 0;
    control.operating = control.tools_work ? control.count : 0;
    control.implicit = control.is_implicit ? control.count : 0;
  }
};

struct GatherSorted {
  static constexpr const char* name = "reorder";

  CRUOR_INLINE void operator()(const State& state, int i) const {
    const Particles& from = state.particles;
    const Sorted& to = state.sorted;
    const int origin = to.origin[i];
    const Record velocity = from.velocity[origin];
    const Material& material = state.materials[from.material[origin]];
    const bool trusted = state.control->fault == Fault::none;
    to.position[i] = {{from.position[origin].vector, trusted ? from.warm_start[origin] : 0}};
    to.velocity[i] = {{velocity.vector, material.viscosity}};
    to.clearance[i] = velocity.scalar;
    if (to.correction) to.correction[i] = trusted ? from.correction[origin] : 0;
    to.inverse_density[i] = 1 / material.density;
    to.id[i] = from.id[origin];
    to.material[i] = from.material[origin];
    if (state.control->surveying > 0) {
      state.survey.tagged[i] = {
          {from.position[origin].vector, tag_of(material.phase, from.material[origin])}};
    }
    if (state.settings.keeps_shape) {
      to.displacement[i] = {{from.displacement[origin].vector, material.shape_stiffness}};
      to.rotation[i] = from.rotation[origin];
    }
    if (to.condition) to.influence[i] = to.condition[i] = from.condition[origin];
    if (to.reserve) to.reserve[i] = from.reserve[origin];
    if (state.grip) state.grip[i] = {};
    if (state.settings.has_forces()) state.force[i] = {};
    if (to.buoyancy) to.buoyancy[i] = {};
  }
};

/// Calls `visit(j)` for each sorted particle in the cells that a box reaches.
template <class Visit>
CRUOR_INLINE void for_each_in(const State& state, const Bounds<float>& box, Visit visit) {
  const CellKey* keys = state.sorted.key;
  const int count = state.control->count;
  state.settings.grid.for_each_run(box, [&](CellKey first, CellKey end) {
    for (int j = first_not_below(keys, count, first); j < count && keys[j] < end; ++j) visit(j);
  });
}

/// Calls `visit(j, offset)` for each sorted particle within `radius` of a point, which the offset
/// leads to.
template <class Visit>
CRUOR_INLINE void for_each_within(const State& state, Vec3f point, float radius, Visit visit) {
  const Period& period = state.settings.grid.period;
  for_each_in(state, Bounds<float>{point, point}.grown(radius), [&](int j) {
    const Vec3f offset = period.shortest(point - state.sorted.position[j].vector);
    if (length_squared(offset) < square(radius)) visit(j, offset);
  });
}

/// Fills one particle's list. Its peak is the list's length, even if that did not fit.
struct ListNeighbours {
  static constexpr const char* name = "neighbours";

  Reach reach;

  CRUOR_INLINE Measure<float> operator()(const State& state, int i) const {
    const NeighbourLists& lists = state.lists_of(reach);
    lists.count[i] = 0;
    if (!lists.has(i)) return {0, 0};
    int* list = lists.of(i);
    int found = 0;
    for_each_within(state, state.sorted.position[i].vector, lists.radius,
                    [&](int j, Vec3f /*offset*/) {
                      if (j == i) return;
                      if (found < lists.slots) list[found * lists.width] = j;
                      ++found;
                    });
    lists.count[i] = found;
    return {0, static_cast<float>(found)};
  }
};

/// Calls the step off if a list did not fit. Nothing that lasts has changed yet.
struct CheckLists {
  static constexpr const char* name = "control";

  Reach reach;

  CRUOR_INLINE void operator()(const State& state) const {
    Control& control = *state.control;
    const int longest = static_cast<int>(control.tally.take().peak);
    if (longest <= state.lists_of(reach).slots) return;
    control.longest_list = longest;
    control.halt = reach == Reach::narrow ? Halt::needs_slots : Halt::needs_wide_slots;
    control.call_off();
  }
};

}  // namespace cruor
