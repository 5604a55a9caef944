#include "io/scene/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "io/scene/json_path.hpp"
#include "io/scene/origin.hpp"
#include "io/scene/quantity.hpp"
#include "render/appearances.hpp"
#include "world/check.hpp"
#include "world/complete.hpp"
#include "world/misfit_mesh.hpp"
#include "world/presets.hpp"

namespace cruor {

namespace {

constexpr std::size_t max_file_mib = 16;

void check_size(const std::string& text, const std::string& file) {
  if (text.size() > max_file_mib << 20)
    throw InputError(file, fmt::format("a scene has at most {} MiB", max_file_mib));
}

std::string read_text(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string text;
  std::array<char, 4096> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    check_size(text, file.string());
  }
  if (!stream.eof()) {
    throw InputError(file.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  return text;
}

/// "scene.json:12:5", with the column in characters.
std::string position_in(const std::string& file, std::string_view text, std::size_t offset) {
  if (text.empty()) return file;
  std::string_view before = text.substr(0, offset);
  if (before.starts_with("\ufeff")) before.remove_prefix(3);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return fmt::format("{}:{}:{}", file, std::ranges::count(before, '\n') + 1,
                     std::ranges::count_if(line, starts_character) + 1);
}

std::string position_of(const Scene::Origin& origin, const std::string& edit) {
  return fmt::format("{}, {}set {}", origin.file, origin.text.empty() ? "" : "--", edit);
}

/// The number or numbers of a value that was given with no unit, and otherwise nothing.
std::string bare_numbers(const Json& value) {
  if (value.type == Json::Type::object) return {};
  std::string numbers = value.text;
  for (const Json& item : value.children) {
    if (item.type != Json::Type::number) return {};
    numbers.append(numbers.empty() ? "" : " ").append(item.text);
  }
  return numbers.find_first_not_of("0123456789+-.,eE ") == std::string::npos ? numbers : "";
}

/// An entry that edits have made, and that is too little for a material, changes its name's preset.
void base_on_preset(Json& entry) {
  const bool is_whole =
      entry.find("density") && (entry.find("viscosity") || entry.find("shape_constraint"));
  if (!entry.edit.empty() && !is_whole && !entry.find("preset") && find_preset(entry.key))
    entry.add("preset", Json::of(entry.key));
}

/// A gas does not expand, so it means something only as the bubble in a sealed eye.
void check_gases(const WorldDefinition& world) {
  for (const MaterialDefinition& material : world.materials) {
    if (material.is_gas && !world.eye)
      throw InputError("materials." + material.name + ".gas",
                       R"(is only for a scene with an "eye")");
  }
}

const codec::Codec<codec::SceneFile>& scene_codec() {
  static const codec::Codec<codec::SceneFile> table = codec::scene_file();
  return table;
}

}  // namespace

InputError Scene::Origin::locate(const InputError& error) const {
  const Trail trail = follow(root, error.place());
  std::string place = position_in(file, text, trail.values.back()->offset);
  if (trail.values.size() == 1) place = file;
  for (const Json* value : trail.values) {
    if (!value->edit.empty() && !text.empty()) place = position_of(*this, value->edit);
  }
  if (!error.place().empty()) place += ": " + error.place();

  const auto* misfit = dynamic_cast<const MisfitMesh*>(&error);
  if (const Json* unit = trail.values.back()->find("unit"); misfit != nullptr && unit != nullptr)
    return {place, misfit->read_in(parse_quantity("1 " + unit->text, kinds::length)).cause()};

  const auto* absurd = dynamic_cast<const AbsurdValue*>(&error);
  const std::string numbers = trail.is_whole ? bare_numbers(*trail.values.back()) : "";
  if (absurd == nullptr || numbers.empty()) return {place, error.cause()};
  return {place, fmt::format("{}. A bare number is in SI units: did you mean \"{} {}\"?",
                             error.cause(), numbers, absurd->likely_unit())};
}

void Scene::Origin::edit(const std::vector<std::string>& edits) {
  for (const std::string& each : edits) {
    try {
      apply_edit(root, each);
    } catch (const InputError& error) {
      throw InputError(position_of(*this, each), error.cause());
    }
  }
  if (const Json* materials = root.find("materials")) {
    for (Json& entry : root.children[materials - root.children.data()].children)
      base_on_preset(entry);
  }
}

codec::SceneFile Scene::Origin::decode(const Json& values) {
  meshes.begin_scene();
  // Generated anatomy needs the seed, wherever that stands in the file.
  const Json* seed = values.find("seed");
  meshes.seed = seed ? codec::whole_number().read({*seed, "seed", meshes}) : 0;
  codec::SceneFile read = scene_codec().read({values, "", meshes});
  meshes.end_scene();
  return read;
}

Json parse_scene_json(const std::string& text, const std::string& file) {
  try {
    return parse_json(text);
  } catch (const JsonError& error) {
    throw InputError(text.empty() ? file + ":1:1" : position_in(file, text, error.offset),
                     error.what());
  }
}

void adopt_meshes(Json& values, const SceneText& text, MeshLibrary& meshes, bool is_part) {
  for (Json& child : values.children) {
    if (values.key != "mesh" || child.key != "file" || child.type != Json::Type::text) {
      adopt_meshes(child, text, meshes, is_part);
    } else if (const auto given = text.meshes.find(child.text); given != text.meshes.end()) {
      child.text = meshes.adopt(given->second);
    } else if (is_part) {
      child.text = std::filesystem::absolute(text.directory / "." / child.text).string();
    }
  }
}

Scene read_origin(Scene::Origin given, const Json* values) {
  const auto origin = std::make_shared<Scene::Origin>(std::move(given));
  try {
    const codec::SceneFile read = origin->decode(values ? *values : origin->root);
    check_gases(read);
    check_range("duration", read.duration, {0, max_time, "s"});
    check_positive("frame_rate", read.frame_rate, {0, 1e6, "Hz"});
    Scene scene{complete(static_cast<const WorldDefinition&>(read)), read.duration, read.frame_rate,
                read.surface, origin};
    scene.look = static_cast<const Look&>(read);
    complete_appearances(scene.world);
    check_look(scene.look, scene.world);
    return scene;
  } catch (const InputError& error) {
    throw origin->locate(error);
  }
}

Scene parse_scene(const SceneText& text, const std::vector<std::string>& edits) {
  check_size(text.json, text.name);
  Scene::Origin origin{text.name, text.json, parse_scene_json(text.json, text.name),
                       MeshLibrary(text.directory)};
  origin.edit(edits);
  adopt_meshes(origin.root, text, origin.meshes, false);
  return read_origin(std::move(origin));
}

Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& edits) {
  return parse_scene({read_text(file), file.string(), file.parent_path()}, edits);
}

std::string name_of(const Scene& scene) { return scene.origin ? scene.origin->file : "scene"; }

InputError locate(const Scene& scene, const InputError& error) {
  return scene.origin ? scene.origin->locate(error) : error;
}

Json encode_scene(const Scene& scene, const MeshLibrary& meshes,
                  const std::filesystem::path& directory) {
  codec::SceneFile file{scene.world,    scene.look,       1,
                        scene.duration, scene.frame_rate, scene.surface};
  disembody(file);
  return scene_codec().write(file, {&meshes, directory});
}

std::string write_scene(const Scene& scene, const std::filesystem::path& directory) {
  const MeshLibrary none(directory);
  return print_json(encode_scene(scene, scene.origin ? scene.origin->meshes : none, directory));
}

std::string scene_schema() {
  Json schema = Json::object({{"$schema", Json::of("https://json-schema.org/draft/2020-12/schema")},
                              {"title", Json::of("Cruor scene")}});
  const Json body = scene_codec().schema;
  schema.children.insert(schema.children.end(), body.children.begin(), body.children.end());
  return print_json(schema);
}

}  // namespace cruor
