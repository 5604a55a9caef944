#include "render/appearances.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "render/eye_look.hpp"
#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/tissues.hpp"

namespace cruor {
namespace {

struct SolidStyle {
  Vec3d color;
  double wetness;
  const char* words;  ///< in a solid's name, any of these suggests the kind
};

/// In the order of SolidKind.
constexpr std::array<SolidStyle, 8> solid_styles = {{
    {{0.78, 0.49, 0.45}, 1, "tissue muscle wound organ retina"},
    {{0.76, 0.61, 0.52}, 0.15, "skin arm forearm hand finger leg thigh scalp"},
    {{0.5, 0.27, 0.235}, 1, "liver spleen kidney"},
    {{0.86, 0.69, 0.63}, 1, "brain cortex gyrus"},
    {{0.78, 0.78, 0.79}, 0, "steel blade needle tray retractor"},
    {{0.66, 0.67, 0.68}, 0, "plate floor table"},
    {{0.965, 0.99, 0.985}, 0, "glass tank beaker"},
    {{}, 0, ""},
}};

struct LiquidStyle {
  Vec3d color;
  double color_depth;  ///< m; 0 for a tint that is scaled to the spacing
  std::optional<double> scattering_length;
  double refractive_index;
};

/// In the order of LiquidKind. Haemoglobin absorbs green and blue some 30 times as strongly as red.
constexpr std::array<LiquidStyle, 4> liquid_styles = {{
    {{0.967, 0.38, 0.32}, 1e-4, 5e-3, 1.37},
    {{0.935, 0.36, 0.37}, 1e-4, 6e-3, 1.37},
    {{0.74, 0.89, 0.96}, 0, {}, 1.333},
    {{0.98, 0.82, 0.36}, 0, {}, 1.404},
}};

/// A clear liquid is given a tint, so that it can be seen at any scale.
constexpr double tint_spacings = 12;

/// Whether any run of letters in `name` is one of `words`.
bool mentions(const std::string& name, const std::string& words) {
  std::string letters = fold_case(name);
  std::ranges::replace_if(
      letters, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  std::istringstream stream(letters);
  for (std::string word; stream >> word;) {
    if ((' ' + words + ' ').find(' ' + word + ' ') != std::string::npos) return true;
  }
  return false;
}

LiquidKind likely_kind(const MaterialDefinition& material) {
  const std::string& name = material.preset.value_or(material.name);
  if (mentions(name, "blood")) return LiquidKind::blood;
  return mentions(name, "oil perfluorooctane") ? LiquidKind::oil : LiquidKind::water;
}

SolidKind likely_kind(const SolidDefinition& solid, bool among_blood) {
  for (std::size_t kind = 0; kind < solid_styles.size(); ++kind) {
    if (mentions(solid.name, solid_styles[kind].words)) return static_cast<SolidKind>(kind);
  }
  if (among_blood) return SolidKind::tissue;
  return solid.hollow ? SolidKind::glass : SolidKind::matte;
}

void complete(const std::string& place, LiquidAppearance& look, LiquidKind kind, double spacing) {
  const LiquidStyle& style = liquid_styles.at(static_cast<std::size_t>(kind));
  const double depth = style.color_depth > 0 ? style.color_depth : tint_spacings * spacing;
  look = {kind, look.color.value_or(style.color), look.color_depth.value_or(depth),
          look.scattering_length ? look.scattering_length : style.scattering_length,
          look.refractive_index.value_or(style.refractive_index)};
  check_color(place + ".color", look.color.value());
  check_positive(place + ".color_depth", look.color_depth.value(), {1e-9, 1e3, "m"});
  check_positive(place + ".scattering_length", look.scattering_length.value_or(1),
                 {1e-9, 1e3, "m"});
  check_range(place + ".refractive_index", look.refractive_index.value(), {1, 2.5});
}

void complete(const std::string& place, SolidAppearance& look, SolidKind kind) {
  const SolidStyle& style = solid_styles.at(static_cast<std::size_t>(kind));
  look.kind = kind;
  if (kind != SolidKind::hidden) {
    look.color = look.color.value_or(style.color);
    check_color(place + ".color", *look.color);
  } else if (look.color) {
    throw InputError(place + ".color", "a hidden solid has none");
  }
  if (is_opaque(kind)) {
    look.wetness = look.wetness.value_or(style.wetness);
    look.stains = look.stains.value_or(true);
    check_range(place + ".wetness", *look.wetness, {0, 1, "", "%"});
  } else if (look.wetness || look.stains) {
    throw InputError(place + (look.wetness ? ".wetness" : ".stains"),
                     "is for opaque solids, and this one is glass or hidden");
  }
}

}  // namespace

bool shows_blood(const WorldDefinition& world) {
  return std::ranges::any_of(world.materials, [&](const MaterialDefinition& material) {
    const LiquidKind kind = material.appearance.kind.value_or(likely_kind(material));
    return (kind == LiquidKind::blood || kind == LiquidKind::venous_blood) &&
           is_in_use(material, world);
  });
}

std::optional<Vec3d> likely_color(const TissueRegionDefinition& region) {
  if (is_tumour(region)) return Vec3d{0.62, 0.5, 0.56};
  if (mentions(region.name, "fat subcutis")) return Vec3d{0.93, 0.76, 0.36};
  if (mentions(region.name, "muscle")) return Vec3d{0.55, 0.17, 0.16};
  return {};
}

void complete_appearances(WorldDefinition& world) {
  dress_eye(world);
  for (MaterialDefinition& material : world.materials) {
    complete("materials." + material.name + ".appearance", material.appearance,
             material.appearance.kind.value_or(likely_kind(material)), world.spacing);
  }
  const bool among_blood = shows_blood(world);
  for (std::size_t k = 0, tissues = 0; k < world.solids.size(); ++k) {
    SolidDefinition& solid = world.solids[k];
    const std::string place =
        solid.of_tissue ? indexed("tissues", tissues++) : indexed("solids", k);
    complete(place + ".appearance", solid.appearance,
             solid.appearance.kind.value_or(likely_kind(solid, among_blood || solid.of_tissue)));
  }
}

}  // namespace cruor
