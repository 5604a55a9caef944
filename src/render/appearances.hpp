#pragma once

#include "world/definition.hpp"

namespace cruor {

/// Checks the appearances in a completed definition, and fills in what they leave out.
/// Throws InputError.
void complete_appearances(WorldDefinition& world);

/// Whether a material that looks like blood is in use.
bool shows_blood(const WorldDefinition& world);

/// sRGB, as its name suggests; none if it looks like the rest of its tissue.
std::optional<Vec3d> likely_color(const TissueRegionDefinition& region);

constexpr bool is_living(SolidKind kind) { return kind <= SolidKind::brain; }

constexpr bool is_opaque(SolidKind kind) {
  return kind != SolidKind::glass && kind != SolidKind::hidden;
}

}  // namespace cruor
