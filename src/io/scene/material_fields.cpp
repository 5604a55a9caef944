#include "io/scene/fields.hpp"
#include "world/check.hpp"
#include "world/presets.hpp"

namespace cruor::codec {
namespace {

struct Viscosity {
  double value = 0;
  bool is_kinematic = false;
};

struct MaterialEntry {
  std::optional<std::string> preset;
  std::optional<double> density;
  std::optional<Viscosity> viscosity;
  std::optional<double> viscosity_scale;
  std::optional<double> surface_tension;
  std::optional<ShearThinning> shear_thinning;
  std::optional<double> shape_constraint;
  std::optional<double> clotting_time;
  std::optional<bool> gas;
  LiquidAppearance appearance;
};

Codec<Viscosity> viscosity() {
  const Codec<double> dynamic = quantity(kinds::viscosity);
  const Codec<double> kinematic = quantity(kinds::kinematic_viscosity);
  return {[=](const Input& input) {
            const bool is_kinematic = has_unit_of(input, kinds::kinematic_viscosity);
            return Viscosity{(is_kinematic ? kinematic : dynamic).read(input), is_kinematic};
          },
          [](Viscosity dynamic_value, const Output&) { return Json::number(dynamic_value.value); },
          dynamic.schema};
}

Codec<ShearThinning> shear_thinning() {
  using T = ShearThinning;
  return object<T>({
      required("rest_viscosity", &T::rest_viscosity, quantity(kinds::viscosity),
               "The viscosity at no shear."),
      required("time", &T::time, quantity(kinds::time),
               "Thinning sets in at a shear rate of 1 / time."),
      field("a", &T::a, quantity(kinds::number), "How sharply it sets in."),
      required("n", &T::n, quantity(kinds::number), "The power-law index, from 0 to 1."),
  });
}

Codec<MaterialEntry> material_entry() {
  using E = MaterialEntry;
  return object<E>({
      field("preset", &E::preset, text(),
            "The preset that gives its interfaces, and whatever is left out."),
      field("density", &E::density, quantity(kinds::density), "Required without a preset."),
      field("viscosity", &E::viscosity, viscosity(),
            "Dynamic or kinematic. It replaces a preset's whole curve."),
      field("viscosity_scale", &E::viscosity_scale, quantity(kinds::number),
            "Multiplies the viscosity at every shear rate; by default 1."),
      field("surface_tension", &E::surface_tension, quantity(kinds::tension),
            "Against air; by default the preset's, or 0."),
      field("shear_thinning", &E::shear_thinning, shear_thinning(),
            "A Carreau-Yasuda curve, whose high-shear limit is the viscosity."),
      field("shape_constraint", &E::shape_constraint, quantity(kinds::number),
            "In place of viscosity: from 0, an elastic solid, to 1, an inviscid liquid."),
      field("clotting_time", &E::clotting_time, quantity(kinds::time),
            "In which it clots at rest; by default the preset's, or never. Heat coagulates what "
            "has one."),
      field("gas", &E::gas, flag(), "Whether it is a bubble of fixed volume, for an eye's agent."),
      field("appearance", &E::appearance, liquid_appearance(), "How it looks in pictures."),
  });
}

void resolve_viscosity(const MaterialEntry& entry, const Input& input,
                       MaterialDefinition& material) {
  if (entry.shape_constraint &&
      (entry.viscosity || entry.viscosity_scale || entry.shear_thinning)) {
    throw InputError(
        input.path + ".shape_constraint",
        R"(takes the place of "viscosity", "viscosity_scale" and "shear_thinning", so give none of those with it)");
  }
  material.shape_constraint = entry.shape_constraint;
  if (const std::optional<Viscosity>& given = entry.viscosity) {
    material.viscosity = given->value * (given->is_kinematic ? material.density : 1);
  }
  if (entry.viscosity || entry.shear_thinning) material.shear_thinning = entry.shear_thinning;
  const double scale = entry.viscosity_scale.value_or(1);
  check_range(input.path + ".viscosity_scale", scale, {0, 1e9});
  material.viscosity *= scale;
  if (material.shear_thinning) material.shear_thinning->rest_viscosity *= scale;
}

MaterialDefinition resolve(const MaterialEntry& entry, const Input& input) {
  const std::string& name = input.json.key;
  MaterialDefinition material;
  if (entry.preset) {
    const std::optional<MaterialDefinition> preset = find_preset(*entry.preset);
    if (!preset) {
      throw InputError(input.path + ".preset",
                       unknown_name("preset", *entry.preset, preset_names()));
    }
    material = *preset;
  } else if (!entry.density || !(entry.viscosity || entry.shape_constraint)) {
    const std::string advice =
        ", as it replaces the preset; to change only some values, add "
        "\"preset\": " +
        in_quotes(name);
    input.refuse(R"(needs "density" and "viscosity")" +
                 (find_preset(name) ? advice : R"(, or a "preset")"));
  }
  material.name = name;
  if (entry.clotting_time) material.clotting_time = entry.clotting_time;
  material.is_gas = entry.gas.value_or(false);
  material.appearance = entry.appearance;
  material.density = entry.density.value_or(material.density);
  material.surface_tension = entry.surface_tension.value_or(material.surface_tension);
  resolve_viscosity(entry, input, material);
  return material;
}

}  // namespace

Codec<std::vector<MaterialDefinition>> materials() {
  const Codec<MaterialEntry> entry = material_entry();
  Json schema = schema_of_type("object");
  schema.add("additionalProperties", entry.schema);
  schema.add("maxProperties", Json::number(max_materials));
  return {
      [read = entry.read](const Input& input) {
        input.expect(Json::Type::object, "an object of materials by name");
        check_count(input.path, input.json.children.size(), max_materials);
        std::vector<MaterialDefinition> values;
        values.reserve(input.json.children.size());
        for (const Json& member : input.json.children) {
          values.push_back(resolve(read(input.member(member)), input.member(member)));
        }
        return values;
      },
      [write = entry.write](const std::vector<MaterialDefinition>& values, const Output& output) {
        Json members = Json::object();
        for (const MaterialDefinition& material : values) {
          MaterialEntry resolved;
          resolved.density = material.density;
          resolved.preset = material.preset;
          if (!material.shape_constraint) resolved.viscosity = Viscosity{material.viscosity};
          resolved.shear_thinning = material.shear_thinning;
          resolved.shape_constraint = material.shape_constraint;
          resolved.surface_tension = material.surface_tension;
          resolved.clotting_time = material.clotting_time;
          if (material.is_gas) resolved.gas = true;
          resolved.appearance = material.appearance;
          members.add(material.name, write(resolved, output));
        }
        return members;
      },
      schema};
}

}  // namespace cruor::codec
