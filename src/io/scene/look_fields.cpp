#include <charconv>

#include "io/scene/fields.hpp"

namespace cruor::codec {
namespace {

Codec<double> distance() { return quantity(kinds::length); }

Codec<Vec3d> color() {
  Codec<Vec3d> codec = vector(kinds::number);
  codec.read = [read = codec.read](const Input& input) {
    const std::string& text = input.json.text;
    if (input.json.type == Json::Type::list) return read(input);
    unsigned bits = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(&text[1], &text[7], bits, 16).ptr != &text[7]) {
      input.refuse_type(R"(a colour, such as "#c08070" or [0.75, 0.5, 0.44])");
    }
    return cast<double>(Vec3<unsigned>{bits >> 16U, bits >> 8U & 255U, bits & 255U}) / 255.0;
  };
  return codec;
}

Codec<int> count() {
  Codec<std::uint64_t> whole = whole_number();
  whole.read = [read = whole.read](const Input& input) {
    const std::string& digits = input.json.text;
    if (digits.empty() || digits.size() > 9 ||
        digits.find_first_not_of("0123456789") != std::string::npos) {
      input.refuse_type("a whole number of up to 9 digits");
    }
    return read(input);
  };
  return stored_as<int>(
      whole, [](std::uint64_t value, const Input&) { return static_cast<int>(value); },
      [](int value, const Output&) { return static_cast<std::uint64_t>(value); });
}

Codec<std::array<int, 2>> resolution() {
  Codec<std::vector<int>> sides = list(count(), 2);
  sides.schema.add("minItems", Json::number(2));
  return {[read = sides.read](const Input& input) {
            if (input.json.type != Json::Type::list || input.json.children.size() != 2) {
              input.refuse_type("a width and a height, such as [1280, 720]");
            }
            const std::vector<int> listed = read(input);
            return std::array{listed[0], listed[1]};
          },
          [write = sides.write](const std::array<int, 2>& pair, const Output& output) {
            return write({pair[0], pair[1]}, output);
          },
          sides.schema};
}

/// An appearance is an object, or just the word for its kind.
template <class Appearance, class KindOfLook>
Codec<Appearance> word_or_object(const Codec<KindOfLook>& kind,
                                 const std::vector<Field<Appearance>>& fields) {
  const Codec<Appearance> whole = object<Appearance>(fields);
  return {[=](const Input& input) {
            return input.json.type == Json::Type::object ? whole.read(input)
                                                         : Appearance{kind.read(input)};
          },
          whole.write, either_schema(kind.schema, whole.schema)};
}

template <class Mounted>
Codec<Mounted> mounted(const std::vector<Field<Mounted>>& own) {
  std::vector<Field<Mounted>> fields = {
      required("name", &Mount::name, text(), "A unique name."),
      field("position", &Mount::position, vector(kinds::length),
            "Where it stands. A camera without one frames the action."),
      field("target", &Mount::target, vector(kinds::length),
            "What it points at; by default the middle of the action."),
      field("up", &Mount::up, vector(kinds::number), "Its top; by default against gravity."),
      field("fov", &Mount::fov, quantity(kinds::angle),
            "The height of a camera's picture, or the width of a light's beam."),
      field("on", &Mount::on, text(), "The solid that carries it. A camera becomes an endoscope."),
      field("motion", &Mount::motion, list(motion_key()),
            "Poses: linear between, held after the last."),
      field("pivot", &Mount::pivot, vector(kinds::length),
            "The centre of turns; by default the target."),
  };
  fields.insert(fields.end(), own.begin(), own.end());
  return object<Mounted>(fields);
}

/// A speed or a pressure, as the camera's "color_by" has it. `camera` reads it once that is known.
Field<CameraDefinition> color_max() {
  Field<CameraDefinition> result =
      field("color_max", &CameraDefinition::color_max, quantity(kinds::speed),
            "The speed or pressure at the top of the scale; by default it grows with them.");
  result.read = [](const Input&, CameraDefinition& camera) { camera.color_max = 1; };
  return result;
}

}  // namespace

Codec<SolidAppearance> solid_appearance() {
  using A = SolidAppearance;
  const Codec<SolidKind> kind =
      choice<SolidKind>({"tissue", "skin", "liver", "brain", "steel", "matte", "glass", "hidden"});
  return word_or_object<A>(
      kind, {
                field("kind", &A::kind, kind, "Its texture; by default as its name suggests."),
                field("color", &A::color, color(), "Its main colour."),
                field("wetness", &A::wetness, quantity(kinds::number), "From 0, dry, to 1."),
                field("stains", &A::stains, flag(), "Whether it stays stained where blood ran."),
            });
}

Codec<LiquidAppearance> liquid_appearance() {
  using A = LiquidAppearance;
  const Codec<LiquidKind> kind = choice<LiquidKind>({"blood", "venous_blood", "water", "oil"});
  return word_or_object<A>(
      kind, {
                field("kind", &A::kind, kind, "By default as its preset or name suggests."),
                field("color", &A::color, color(), "Of white light after color_depth of it."),
                field("color_depth", &A::color_depth, distance(), "The depth that gives color."),
                field("scattering_length", &A::scattering_length, distance(),
                      "The depth that scatters back half the light, if none is absorbed."),
                field("refractive_index", &A::refractive_index, quantity(kinds::number),
                      "From 1 to 2.5."),
            });
}

Codec<CameraDefinition> camera() {
  using D = CameraDefinition;
  Codec<D> codec = mounted<D>({
      field("resolution", &D::resolution, resolution(), "The width and height in pixels."),
      field("supersampling", &D::supersampling, count(), "Samples along each side of a pixel."),
      field("view", &D::view, choice<LiquidView>({"surface", "particles"}), "How liquid is drawn."),
      field("color_by", &D::color_by, choice<ColorBy>({"material", "speed", "pressure"}),
            "What colours the particles; by default their material."),
      color_max(),
      field("normal_filter", &D::normal_filter, flag(), "Smooths the shading of the surface."),
      field("aperture", &D::aperture, distance(), "The lens's diameter, for depth of field."),
      field("focus", &D::focus, distance(), "The sharp distance; by default the target's."),
      field("exposure", &D::exposure, quantity(kinds::number), "In stops; 1 doubles the light."),
      field("background", &D::background, color(), "A plain colour, in place of the backdrop."),
      field("depth", &D::depth, flag(), "Also gives the depth of each pixel."),
      field("mask", &D::mask, flag(), "Also gives the object in each pixel."),
  });
  codec.read = [read = codec.read](const Input& input) {
    D value = read(input);
    const Json* top = input.json.find("color_max");
    if (top != nullptr && value.color_by.value_or(ColorBy::material) != ColorBy::material) {
      const Kind& kind = value.color_by == ColorBy::speed ? kinds::speed : kinds::pressure;
      value.color_max = quantity(kind).read(input.member(*top));
    }
    return value;
  };
  return codec;
}

Codec<LightDefinition> light() {
  using D = LightDefinition;
  return mounted<D>({
      field("resolution", &D::resolution, resolution(), "The size of its shadow map."),
      field("color", &D::color, color(), "The colour of its light."),
      field("intensity", &D::intensity, quantity(kinds::number),
            "1 shows a white sheet at the target as white."),
      field("diameter", &D::diameter, distance(),
            "A wider lamp casts softer shadows; by default a fifth of the way to the target."),
  });
}

}  // namespace cruor::codec
