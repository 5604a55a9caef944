#include "world/presets.hpp"

#include <algorithm>
#include <array>

namespace cruor {
namespace {

/// The liquids of one family mix with each other.
enum class Family { watery, silicone, perfluorocarbon };

struct Preset {
  std::string_view name;
  Family family;
  double density;            ///< kg/m3
  double viscosity;          ///< Pa s
  double surface_tension;    ///< N/m, against air
  double against_water = 0;  ///< N/m
  std::optional<ShearThinning> shear_thinning;
  std::optional<double> clotting_time;  ///< s
};

// A recalled value has not been checked against a source.
constexpr std::array<Preset, 8> presets = {{
    // Recalled: water and 0.9 % saline at room temperature, and the aqueous humour at 37 C.
    {"water", Family::watery, 1000, 0.001, 0.072},
    {"saline", Family::watery, 1005, 0.00102, 0.073},
    {"aqueous", Family::watery, 1000, 0.00075, 0.070},
    // The curve is credited to Cho & Kensey (1991). The tension is at 22 C (Physiol. Res. 1997,
    // issue 4). It clots in 4.2 to 8.7 minutes (PMC6816840).
    {"blood", Family::watery, 1060, 0.00345, 0.0559, 0, ShearThinning{0.056, 1.902, 1.25, 0.22},
     360},
    // Densities and viscosities from PMID 21499168; the heavy oil is Densiron 68. The 42.8 mN/m is
    // from Nakamura 1990 (PMID 1692310), and the other tensions are recalled.
    {"silicone_oil_1000", Family::silicone, 970, 0.97, 0.021, 0.0428},
    {"silicone_oil_5000", Family::silicone, 970, 4.85, 0.021, 0.0428},
    {"heavy_oil", Family::silicone, 1060, 1.4, 0.020, 0.041},
    // The density is from PMC3985162, and the rest is recalled.
    {"perfluorooctane", Family::perfluorocarbon, 1760, 0.0014, 0.014, 0.055},
}};

/// Silicone oil on the retina, through the aqueous (Fawcett 1994, PMID 7926877).
constexpr double angle_through_water = 18.2 * pi / 180;

const Preset* look_up(std::string_view name) {
  const auto found = std::ranges::find(presets, name, &Preset::name);
  return found == presets.end() ? nullptr : &*found;
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(presets.size());
  for (const Preset& preset : presets) names.emplace_back(preset.name);
  return names;
}

std::optional<MaterialDefinition> find_preset(std::string_view name) {
  const Preset* preset = look_up(name);
  if (preset == nullptr) return std::nullopt;
  return MaterialDefinition{.name = std::string(name),
                            .density = preset->density,
                            .viscosity = preset->viscosity,
                            .surface_tension = preset->surface_tension,
                            .shear_thinning = preset->shear_thinning,
                            .preset = std::string(name),
                            .clotting_time = preset->clotting_time};
}

InterfaceDefinition default_interface(const MaterialDefinition& a, const MaterialDefinition& b) {
  const std::array between{a.name, b.name};
  const Preset* first = look_up(a.preset.value_or(""));
  const Preset* second = look_up(b.preset.value_or(""));
  if (first != nullptr && second != nullptr) {
    if (first->family == second->family) return {between, {}, {}, a.name, true};
    if (first->family == Family::watery) {
      return {between, second->against_water, angle_through_water, a.name, false};
    }
    if (second->family == Family::watery) {
      return {between, first->against_water, angle_through_water, b.name, false};
    }
  }
  return {between, antonoff_tension(a, b), pi / 2, a.name, false};
}

double antonoff_tension(const MaterialDefinition& a, const MaterialDefinition& b) {
  return abs(a.surface_tension - b.surface_tension);
}

}  // namespace cruor
