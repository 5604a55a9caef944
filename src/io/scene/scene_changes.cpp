#include "io/scene/scene_changes.hpp"

#include <algorithm>
#include <array>

#include "io/scene/origin.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

Json* child_of(Json& parent, std::string_view key) { return const_cast<Json*>(parent.find(key)); }

/// A null value takes the member out.
void put(Json& parent, const std::string& key, Json value) {
  Json* old = child_of(parent, key);
  if (old == nullptr) return parent.add(key, std::move(value));
  if (value.type == Json::Type::null) {
    parent.children.erase(parent.children.begin() + (old - parent.children.data()));
    return;
  }
  value.key = key;
  *old = std::move(value);
}

Json value_of(const Json& parent, std::string_view key) {
  const Json* found = parent.find(key);
  return found ? *found : Json{};
}

Json& list_or_object(Json& root, const std::string& key, Json empty) {
  if (root.find(key) == nullptr) root.add(key, std::move(empty));
  return *child_of(root, key);
}

bool is_same(const Json& a, const Json& b) {
  return a.type == b.type && a.text == b.text && a.key == b.key &&
         std::ranges::equal(a.children, b.children, is_same);
}

/// A tool that points along gravity by default does not swing round when gravity does.
void pin_tools(Json& root, const Scene& before) {
  const Json tools = value_of(encode_scene(before, before.origin->meshes), "tools");
  Json* given = child_of(root, "tools");
  if (given == nullptr) return;
  for (Json& tool : given->children) {
    for (const Json& old : tools.children) {
      if (is_same(value_of(old, "name"), value_of(tool, "name")) && !tool.find("direction"))
        tool.add("direction", value_of(old, "direction"));
    }
  }
}

bool has_turned(const WorldDefinition& a, const WorldDefinition& b) {
  return length(unit(a.gravity) - unit(b.gravity)) > 0;
}

Scene read_changed(Scene::Origin origin, const Scene& before) {
  Scene after = read_origin(origin);
  if (!has_turned(before.world, after.world)) return after;
  pin_tools(origin.root, before);
  return read_origin(std::move(origin));
}

void adopt_meshes(const WorldDefinition& world, MeshLibrary& meshes) {
  const auto adopt = [&](const Shape& shape) {
    if (const Mesh* mesh = std::get_if<Mesh>(&shape); mesh && mesh->surface) meshes.know(*mesh);
  };
  for (const SolidDefinition& solid : world.solids) {
    adopt(solid.shape);
    for (const MeshKey& key : solid.sequence) adopt(key.mesh);
  }
  for (const FluidDefinition& fluid : world.fluids) adopt(fluid.shape);
  for (const DrainDefinition& drain : world.drains) adopt(drain.shape);
  for (const ProbeDefinition& probe : world.probes) adopt(probe.shape.value_or(Shape{}));
  for (const ToolDefinition& tool : world.tools) adopt(tool.shape.value_or(Shape{}));
  for (const TissueEntry& tissue : world.tissues) {
    adopt(tissue.shape);
    std::ranges::for_each(tissue.fixed, adopt);
    for (const TissueRegionDefinition& region : tissue.regions) adopt(region.shape);
  }
}

constexpr std::array look_keys = {"cameras", "lights", "duration"};
constexpr std::array run_keys = {"frame_rate", "surface"};

}  // namespace

Scene as_given(const Scene& scene) {
  Scene::Origin origin = scene.origin->draft();
  const codec::SceneFile read = origin.decode(origin.root);
  return {read, read.duration, read.frame_rate, read.surface, scene.origin, read};
}

Scene complete_scene(Scene scene) {
  Scene::Origin origin =
      scene.origin ? scene.origin->draft() : Scene::Origin{"scene", {}, {}, MeshLibrary({})};
  adopt_meshes(scene.world, origin.meshes);
  if (scene.world.domain && scene.world.domain->is_default) scene.world.domain.reset();
  origin.root = encode_scene(scene, origin.meshes);
  if (!scene.origin) return read_origin(std::move(origin));

  // Reading fills in a material from its preset. One that is unchanged stays as it was given.
  const Scene before = as_given(scene);
  const Json old = value_of(encode_scene(before, origin.meshes), "materials");
  for (Json& material : list_or_object(origin.root, "materials", Json::object()).children) {
    if (is_same(material, value_of(old, material.key)))
      material = value_of(value_of(scene.origin->root, "materials"), material.key);
  }
  return has_turned(before.world, scene.world)
             ? read_changed(std::move(origin), read_origin(scene.origin->draft()))
             : read_origin(std::move(origin));
}

Scene edit_scene(const Scene& scene, const std::vector<std::string>& edits) {
  Scene::Origin origin = scene.origin->draft();
  origin.edit(edits);
  return read_changed(std::move(origin), scene);
}

Scene extend_scene(const Scene& scene, const SceneText& part) {
  static const std::vector<std::string> lists = {"materials", "interfaces", "solids", "fluids",
                                                 "sources",   "tissues",    "tools",  "drains",
                                                 "probes",    "cameras",    "lights"};
  Scene::Origin origin = scene.origin->draft();
  Json more = parse_scene_json(part.json, part.name);
  if (more.type != Json::Type::object)
    throw InputError(part.name, R"(expected an object of lists, such as {"tools": [...]})");
  adopt_meshes(more, part, origin.meshes, true);
  for (const Json& list : more.children) {
    if (std::ranges::count(lists, list.key) == 0)
      throw InputError(part.name, unknown_name("list to add to", list.key, lists));
    const bool is_by_name = list.key == "materials";
    Json& own = list_or_object(origin.root, list.key, is_by_name ? Json::object() : Json::list());
    if (list.type != own.type) {
      throw InputError(part.name + ": " + list.key, is_by_name
                                                        ? "expected an object of materials by name"
                                                        : "expected a list in [ ]");
    }
    for (const Json& entry : list.children) {
      if (is_by_name &&
          std::ranges::count(scene.world.materials, entry.key, &MaterialDefinition::name) > 0)
        throw InputError(part.name + ": materials." + entry.key, "is there already");
      own.children.push_back(entry);
    }
  }
  return read_origin(std::move(origin));
}

Scene follow_world(const Scene& scene, const WorldDefinition& world) {
  Scene now = scene;
  now.world = world;
  Scene::Origin origin = scene.origin->draft();
  const Json before = encode_scene(scene, origin.meshes), after = encode_scene(now, origin.meshes);
  const auto copy_change = [](const Json& from, const Json& to, Json& given, const char* key) {
    if (!is_same(value_of(from, key), value_of(to, key))) put(given, key, value_of(to, key));
  };
  copy_change(before, after, origin.root, "gravity");
  if (has_turned(scene.world, world)) pin_tools(origin.root, scene);
  for (const char* list : {"sources", "tools"}) {
    const Json old = value_of(before, list), live = value_of(after, list);
    for (std::size_t k = 0; k < old.children.size(); ++k) {
      for (const char* key : {"activation", "flow_rate", "pressure", "power"})
        copy_change(old.children[k], live.children[k], child_of(origin.root, list)->children[k],
                    key);
    }
  }
  const Json old = value_of(before, "materials"), live = value_of(after, "materials");
  for (Json material : live.children) {
    if (is_same(material, value_of(old, material.key))) continue;
    Json& given = list_or_object(origin.root, "materials", Json::object());
    put(material, "appearance", value_of(value_of(given, material.key), "appearance"));
    put(given, material.key, material);
  }
  now.origin = std::make_shared<const Scene::Origin>(std::move(origin));
  return now;
}

bool has_same_world(const Scene& a, const Scene& b) {
  const auto world_of = [](const Scene& scene) {
    Json values = encode_scene(as_given(scene), scene.origin->meshes);
    for (const char* key : look_keys) put(values, key, {});
    for (const char* key : run_keys) put(values, key, {});
    return values;
  };
  return is_same(world_of(a), world_of(b)) && a.origin->meshes.agrees_with(b.origin->meshes);
}

bool has_same_look(const Scene& a, const Scene& b) {
  const Json first = encode_scene(a, a.origin->meshes), second = encode_scene(b, b.origin->meshes);
  return std::ranges::all_of(look_keys, [&](const char* key) {
    return is_same(value_of(first, key), value_of(second, key));
  });
}

PackedScene pack_scene(const Scene& scene) {
  const Scene::Origin& origin = *scene.origin;
  return {origin.file, origin.meshes.directory().string(), print_json(origin.root),
          print_json(encode_scene(scene, origin.meshes)), origin.meshes.ready()};
}

Scene unpack_scene(const PackedScene& packed) {
  Scene::Origin origin{packed.name,
                       {},
                       parse_scene_json(packed.given, "its scene"),
                       MeshLibrary(packed.directory, packed.meshes)};
  const Json completed = parse_scene_json(packed.completed, "its scene");
  Scene scene = read_origin(std::move(origin), &completed);
  // Later changes pair the entries of the two.
  const WorldDefinition given = read_origin(scene.origin->draft()).world;
  if (given.sources.size() != scene.world.sources.size() ||
      given.tools.size() != scene.world.tools.size() ||
      given.tissues.size() != scene.world.tissues.size())
    throw InputError("", "its scene as given is not the one that it ran");
  return scene;
}

}  // namespace cruor
