#pragma once

#include <optional>

#include "math/vec3.hpp"

// How solids and liquids look. The physics reads none of it. Colours are sRGB, from 0 to 1, and
// whatever is left out comes from the kind.
namespace cruor {

enum class SolidKind { tissue, skin, liver, brain, steel, matte, glass, hidden };

struct SolidAppearance {
  std::optional<SolidKind> kind;
  std::optional<Vec3d> color;
  std::optional<double> wetness;  ///< 0 is dry, and 1 glistens
  std::optional<bool> stains;
};

enum class LiquidKind { blood, venous_blood, water, oil };

struct LiquidAppearance {
  std::optional<LiquidKind> kind;
  std::optional<Vec3d> color;               ///< of white light, after `color_depth` of the liquid
  std::optional<double> color_depth;        ///< m
  std::optional<double> scattering_length;  ///< m; a clear liquid has none
  std::optional<double> refractive_index;
};

}  // namespace cruor
