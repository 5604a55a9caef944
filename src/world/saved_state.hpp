#pragma once

#include "state/archive.hpp"
#include "world/definition.hpp"

namespace cruor {

/// All that lasts in a world from one step to the next, by the names of its entries.
struct SavedState {
  WorldDefinition definition;
  StateArrays arrays;
};

double time_of(const StateArrays& arrays);

bool has_same_form(const TissueEntry& a, const TissueEntry& b);

/// Forgets what has no meaning for the entries of `changed`, which is complete: such as the cuts of
/// a tissue that has another shape. Throws InputError if the liquid itself could not go on.
void forget_changed(SavedState& state, const WorldDefinition& changed);

}  // namespace cruor
