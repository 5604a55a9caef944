#include "io/scene/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "world/check.hpp"

namespace cruor::codec {
namespace {

using Type = Json::Type;

/// Calls a quantity parser on a number or text, and gives its errors their place.
template <class Result>
Result parse(const Input& input, const Kind& kind,
             Result (*parser)(std::string_view, const Kind&)) {
  if (input.json.type != Type::number && input.json.type != Type::text) {
    input.refuse_type(fmt::format("{}, such as \"{}\"", kind.name, kind.example));
  }
  try {
    return parser(input.json.text, kind);
  } catch (const InputError& error) {
    input.refuse(error.cause());
  }
}

Json quantity_schema(const Kind& kind) {
  if (kind.needs_unit) return schema_of_type("string");
  return Json::object({{"type", Json::list({Json::of("number"), Json::of("string")})}});
}

Json words_as_json(const std::vector<std::string>& words) {
  Json items = Json::list();
  for (const std::string& word : words) items.children.push_back(Json::of(word));
  return items;
}

}  // namespace

Input Input::member(const Json& child) const {
  return {child, path.empty() ? child.key : path + '.' + child.key, meshes};
}

Input Input::item(std::size_t index) const {
  return {json.children[index], indexed(path, index), meshes};
}

void Input::refuse(const std::string& cause) const { throw InputError(path, cause); }

void Input::refuse_type(const std::string& expected) const {
  std::string found = json.text;
  if (json.type == Type::null) found = "null";
  if (json.type == Type::text) found = in_quotes(json.text);
  if (json.type == Type::list) found = fmt::format("a list of {}", json.children.size());
  if (json.type == Type::object) found = "an object";
  refuse(fmt::format("expected {}, but found {}", expected, found));
}

void Input::expect(Type type, const std::string& expected) const {
  if (json.type != type) refuse_type(expected);
}

Codec<bool> flag() {
  return {[](const Input& input) {
            const std::string word = fold_case(input.json.text);
            if (word != "true" && word != "false") input.refuse_type("true or false");
            return word == "true";
          },
          [](bool value, const Output&) { return Json::boolean(value); },
          schema_of_type("boolean")};
}

Codec<std::string> text() {
  return {[](const Input& input) {
            input.expect(Type::text, "text in quotes");
            return input.json.text;
          },
          [](const std::string& value, const Output&) {
            return value.empty() ? Json{} : Json::of(value);
          },
          schema_of_type("string")};
}

Codec<std::uint64_t> whole_number() {
  Json schema = schema_of_type("integer");
  schema.add("minimum", Json::number(0));
  return {[](const Input& input) {
            const std::string& digits = input.json.text;
            std::uint64_t value = 0;
            const auto [end, error] =
                std::from_chars(digits.data(), digits.data() + digits.size(), value);
            if (error != std::errc{} || end != digits.data() + digits.size()) {
              input.refuse_type("a whole number from 0 to 2^64 - 1");
            }
            return value;
          },
          [](std::uint64_t value, const Output&) {
            return Json::scalar(Type::number, std::to_string(value));
          },
          schema};
}

Codec<double> quantity(const Kind& kind) {
  Json schema = quantity_schema(kind);
  schema.add("examples", words_as_json({kind.example}));
  return {[kind](const Input& input) { return parse(input, kind, parse_quantity); },
          [kind](double value, const Output&) {
            return kind.dimension == kinds::angle.dimension ? Json::of(format_angle(value))
                                                            : Json::number(value);
          },
          schema};
}

Codec<Vec3d> vector(const Kind& kind) {
  Json three = list_schema(quantity_schema(kind), 3);
  three.add("minItems", Json::number(3));
  return {
      [kind](const Input& input) {
        if (input.json.type == Type::text) return parse(input, kind, parse_vector);
        if (input.json.type != Type::list || input.json.children.size() != 3) {
          // [0, -9,81, 0] is a list of four.
          const bool is_long = input.json.type == Type::list && input.json.children.size() > 3;
          input.refuse_type(fmt::format(R"(a vector{}, such as [0, 0.02, 0] or "0 20 0 mm")",
                                        is_long ? " of three numbers with decimal points" : ""));
        }
        Vec3d value{};
        for (int k = 0; k < 3; ++k) value[k] = parse(input.item(k), kind, parse_quantity);
        return value;
      },
      [](Vec3d value, const Output&) {
        return Json::list({Json::number(value.x), Json::number(value.y), Json::number(value.z)});
      },
      either_schema(three, schema_of_type("string"))};
}

Codec<std::size_t> word_index(const std::vector<std::string>& words) {
  std::string options = in_quotes(words[0]);
  for (std::size_t k = 1; k < words.size(); ++k) {
    options.append(k + 1 < words.size() ? ", " : " or ").append(in_quotes(words[k]));
  }
  return {[words, options](const Input& input) {
            const auto word = std::ranges::find(words, fold_case(input.json.text));
            if (word == words.end()) input.refuse_type(options);
            return static_cast<std::size_t>(word - words.begin());
          },
          [words](std::size_t index, const Output&) { return Json::of(words.at(index)); },
          Json::object({{"enum", words_as_json(words)}})};
}

bool has_unit_of(const Input& input, const Kind& kind) {
  return input.json.type == Type::text && parse(input, kind, cruor::has_unit_of);
}

Json schema_of_type(const char* type) { return Json::object({{"type", Json::of(type)}}); }

Json either_schema(Json a, Json b) {
  return Json::object({{"anyOf", Json::list({std::move(a), std::move(b)})}});
}

Json list_schema(const Json& item, std::optional<std::size_t> limit) {
  Json schema = schema_of_type("array");
  schema.add("items", item);
  if (limit) schema.add("maxItems", Json::number(static_cast<double>(*limit)));
  return schema;
}

void expect_list(const Input& input, std::optional<std::size_t> limit) {
  input.expect(Type::list, "a list in [ ]");
  if (limit) check_count(input.path, input.json.children.size(), *limit);
}

Key describe(const char* name, Json schema, const char* description, Json default_value) {
  Json described = Json::object({{"description", Json::of(description)}});
  described.add("default", std::move(default_value));
  std::ranges::move(schema.children, std::back_inserter(described.children));
  return {name, described};
}

std::vector<std::size_t> match_keys(const Input& input, const std::vector<Key>& keys) {
  input.expect(Type::object, "an object in { }");
  std::vector<std::size_t> matches;
  for (const Json& member : input.json.children) {
    const auto key = std::ranges::find(keys, member.key, &Key::name);
    if (key == keys.end()) {
      std::vector<std::string> names(keys.size());
      std::ranges::transform(keys, names.begin(), &Key::name);
      input.member(member).refuse(unknown_name("key", member.key, names));
    }
    matches.push_back(static_cast<std::size_t>(key - keys.begin()));
  }
  for (const Key& key : keys) {
    if (key.is_required && input.json.find(key.name) == nullptr) {
      input.refuse("the key " + in_quotes(key.name) + " is missing");
    }
  }
  return matches;
}

Json object_schema(const std::vector<Key>& keys) {
  Json properties = Json::object();
  std::vector<std::string> needed;
  for (const Key& key : keys) {
    properties.add(key.name, key.schema);
    if (key.is_required) needed.push_back(key.name);
  }
  Json schema = schema_of_type("object");
  schema.add("properties", std::move(properties));
  if (!needed.empty()) schema.add("required", words_as_json(needed));
  schema.add("additionalProperties", Json::boolean(false));
  return schema;
}

}  // namespace cruor::codec
