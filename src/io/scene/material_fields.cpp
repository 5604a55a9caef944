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

Codec<MaterialEntry> material_entry() {
  using E = MaterialEntry;
  return object<E>({
      field("preset", &E::preset, text(), "The preset that gives whatever is left out."),
      field("density", &E::density, quantity(kinds::density), "Required without a preset."),
      field("viscosity", &E::viscosity, viscosity(),
            "Dynamic or kinematic; required without a preset."),
      field("viscosity_scale", &E::viscosity_scale, quantity(kinds::number),
            "Multiplies the viscosity; by default 1."),
      field("surface_tension", &E::surface_tension, quantity(kinds::tension),
            "Against air; by default the preset's, or 0. It does not act yet."),
      unsupported<E>("shape_constraint"),
      unsupported<E>("appearance"),
  });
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
  } else if (!entry.density || !entry.viscosity) {
    const std::string advice =
        ", as it replaces the preset; to change only some values, add "
        "\"preset\": " +
        in_quotes(name);
    input.refuse(R"(needs "density" and "viscosity")" +
                 (find_preset(name) ? advice : R"(, or a "preset")"));
  }
  material.name = name;
  material.density = entry.density.value_or(material.density);
  material.surface_tension = entry.surface_tension.value_or(material.surface_tension);
  if (const std::optional<Viscosity>& given = entry.viscosity) {
    material.viscosity = given->value * (given->is_kinematic ? material.density : 1);
  }
  const double scale = entry.viscosity_scale.value_or(1);
  check_range(input.path + ".viscosity_scale", scale, {0, 1e9});
  material.viscosity *= scale;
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
          resolved.viscosity = Viscosity{material.viscosity};
          resolved.surface_tension = material.surface_tension;
          members.add(material.name, write(resolved, output));
        }
        return members;
      },
      schema};
}

}  // namespace cruor::codec
