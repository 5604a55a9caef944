// Finding, adding, changing and removing a world's entries.

#include "capi/definitions.hpp"
#include "capi/embedded_world.hpp"
#include "world/check.hpp"

using namespace cruor;
using namespace cruor::capi;

namespace {

void edit(cruor_world& world, const std::function<void(Scene&)>& change) {
  world.hosted.edit(change);
  world.follow_scene();
}

template <class Definition>
std::vector<Definition>& list_in(Scene& scene, std::vector<Definition> WorldDefinition::*list) {
  return scene.world.*list;
}
template <class Definition>
std::vector<Definition>& list_in(Scene& scene, std::vector<Definition> Look::*list) {
  return scene.look.*list;
}

template <class Def, class List>
cruor_status add(cruor_world* world, const Def* def, cruor_kind kind, List list,
                 cruor_handle* handle) {
  give<cruor_handle>(handle, 0);
  return between_steps(world, [&] {
    const auto entry = definition_of("def", need(def, "def"));
    // A preset that is in use has no entry in the scene, so a new one would replace it.
    if (kind == CRUOR_KIND_MATERIAL && world->entries.has(kind, entry.name))
      throw InputError("materials." + entry.name, "is there already; use cruor_material_set");
    edit(*world, [&](Scene& scene) { list_in(scene, list).push_back(entry); });
    give(handle, world->entries.find(kind, entry.name));
  });
}

/// A liquid may bring a new material with it.
template <class Add>
cruor_status add_liquid(cruor_world* world, std::size_t* added, Add add_some) {
  return between_steps(world, [&] {
    const std::uint64_t edition = world->engine().edition();
    give(added, add_some());
    if (world->engine().edition() != edition) world->follow_scene();
  });
}

template <class List>
void erase(cruor_world& world, List list, const std::string& name) {
  edit(world, [&](Scene& scene) {
    std::erase_if(list_in(scene, list), [&](const auto& entry) { return entry.name == name; });
  });
}

void check_removable(const Entry& entry, const WorldDefinition& world) {
  if (entry.kind == CRUOR_KIND_MATERIAL) {
    throw InputError("materials." + entry.name,
                     "keeps its row in the ledger; cruor_world_remove_liquid takes its liquid");
  }
  if (entry.kind == CRUOR_KIND_SOLID && world.solids[entry.index].of_eye)
    throw InputError(entry.name, "is a part of the eye");
  if (entry.kind == CRUOR_KIND_SOURCE && world.sources[entry.index].of_tissue)
    throw InputError(entry.name, "is a part of " + in_quotes(world.sources[entry.index].on));
}

/// Whether World::set_material, which is much quicker than an edit, can take one to the other.
bool differ_only_in_numbers(const MaterialDefinition& a, const MaterialDefinition& b) {
  return a.preset == b.preset && a.shape_constraint == b.shape_constraint &&
         a.clotting_time == b.clotting_time && a.is_gas == b.is_gas;
}

const Entry& working_entry(const cruor_world& world, cruor_handle entry) {
  return world.entries.at(entry, {CRUOR_KIND_SOURCE, CRUOR_KIND_TOOL});
}

cruor_status set_rate(cruor_world* world, cruor_handle entry, Rate rate, double value) {
  return between_steps(
      world, [&] { world->engine().set_rate(working_entry(*world, entry).name, rate, value); });
}

}  // namespace

cruor_status cruor_world_find(cruor_world* world, cruor_kind kind, const char* name,
                              cruor_handle* entry) {
  give<cruor_handle>(entry, 0);
  return at_any_time(
      world, [&] { need(entry, "entry") = world->entries.find(kind, &need(name, "name")); });
}

cruor_status cruor_world_list(cruor_world* world, cruor_kind kind, const cruor_handle** entries,
                              size_t* count) {
  return at_any_time(world, [&] {
    const std::vector<cruor_handle>& list = world->entries.list(kind);
    show(world->views.lists[kind] = list, need(entries, "entries"), need(count, "count"));
  });
}

cruor_status cruor_entry_describe(cruor_world* world, cruor_handle entry, cruor_kind* kind,
                                  const char** name) {
  return at_any_time(world, [&] {
    const Entry& found = world->entries.at(entry);
    give(kind, found.kind);
    give(name, found.name.c_str());
  });
}

cruor_status cruor_world_add_material(cruor_world* world, const cruor_material_def* def,
                                      cruor_handle* material) {
  return add(world, def, CRUOR_KIND_MATERIAL, &WorldDefinition::materials, material);
}
cruor_status cruor_world_add_solid(cruor_world* world, const cruor_solid_def* def,
                                   cruor_handle* solid) {
  return add(world, def, CRUOR_KIND_SOLID, &WorldDefinition::solids, solid);
}
cruor_status cruor_world_add_source(cruor_world* world, const cruor_source_def* def,
                                    cruor_handle* source) {
  return add(world, def, CRUOR_KIND_SOURCE, &WorldDefinition::sources, source);
}
cruor_status cruor_world_add_tool(cruor_world* world, const cruor_tool_def* def,
                                  cruor_handle* tool) {
  return add(world, def, CRUOR_KIND_TOOL, &WorldDefinition::tools, tool);
}
cruor_status cruor_world_add_drain(cruor_world* world, const cruor_drain_def* def,
                                   cruor_handle* drain) {
  return add(world, def, CRUOR_KIND_DRAIN, &WorldDefinition::drains, drain);
}
cruor_status cruor_world_add_probe(cruor_world* world, const cruor_probe_def* def,
                                   cruor_handle* probe) {
  return add(world, def, CRUOR_KIND_PROBE, &WorldDefinition::probes, probe);
}
cruor_status cruor_world_add_tissue(cruor_world* world, const cruor_tissue_def* def,
                                    cruor_handle* tissue) {
  return add(world, def, CRUOR_KIND_TISSUE, &WorldDefinition::tissues, tissue);
}
cruor_status cruor_world_add_camera(cruor_world* world, const cruor_camera_def* def,
                                    cruor_handle* camera) {
  return add(world, def, CRUOR_KIND_CAMERA, &Look::cameras, camera);
}

cruor_status cruor_world_add_json(cruor_world* world, const char* json, const cruor_files* files) {
  return between_steps(world, [&] {
    world->hosted.add(scene_text_of(json, files));
    world->follow_scene();
  });
}

cruor_status cruor_world_add_fluid(cruor_world* world, const cruor_fluid_def* def, size_t* added) {
  return add_liquid(world, added,
                    [&] { return world->engine().pour(definition_of("def", need(def, "def"))); });
}

cruor_status cruor_world_add_particles(cruor_world* world, const char* material,
                                       const cruor_vec3* positions, const cruor_vec3* velocities,
                                       size_t count, size_t* added) {
  return add_liquid(world, added, [&] {
    return world->engine().add_particles(
        &need(material, "material"), points_of("positions", positions, count),
        points_of("velocities", velocities, velocities != nullptr ? count : 0));
  });
}

cruor_status cruor_world_remove_liquid(cruor_world* world, const cruor_shape* shape,
                                       const char* material, size_t* removed) {
  return between_steps(world, [&] {
    std::optional<Shape> where;
    if (shape != nullptr) where = shape_of("shape", *shape);
    give(removed, world->engine().remove_liquid(where, text_of(material)));
  });
}

cruor_status cruor_entry_remove(cruor_world* world, cruor_handle entry) {
  return between_steps(world, [&] {
    const Entry found = world->entries.at(entry);
    check_removable(found, world->engine().definition());
    // These may share their names with other entries.
    if (found.kind == CRUOR_KIND_CAMERA) return erase(*world, &Look::cameras, found.name);
    if (found.kind == CRUOR_KIND_LIGHT) return erase(*world, &Look::lights, found.name);
    world->hosted.remove(found.name);
    world->follow_scene();
  });
}

cruor_status cruor_world_set(cruor_world* world, const char* const* edits, size_t edit_count) {
  return between_steps(world, [&] {
    world->hosted.set(edits_of(edits, edit_count));
    world->follow_scene();
  });
}

cruor_status cruor_world_set_gravity(cruor_world* world, cruor_vec3 gravity) {
  return between_steps(world, [&] { world->engine().set_gravity(vector_of(gravity)); });
}

cruor_status cruor_world_set_interface(cruor_world* world, const cruor_interface_def* def) {
  return between_steps(world, [&] {
    const InterfaceDefinition given = definition_of("def", need(def, "def"));
    edit(*world, [&](Scene& scene) {
      std::erase_if(scene.world.interfaces, [&](const InterfaceDefinition& pair) {
        return std::ranges::is_permutation(pair.between, given.between);
      });
      scene.world.interfaces.push_back(given);
    });
  });
}

cruor_status cruor_material_get(cruor_world* world, cruor_handle material,
                                cruor_material_def* def) {
  return between_steps(world, [&] {
    const std::size_t index = world->entries.at(material, {CRUOR_KIND_MATERIAL}).index;
    need(def, "def") = to_c(world->views.material = world->engine().definition().materials[index]);
  });
}

cruor_status cruor_material_set(cruor_world* world, cruor_handle material,
                                const cruor_material_def* def) {
  return between_steps(world, [&] {
    const std::size_t index = world->entries.at(material, {CRUOR_KIND_MATERIAL}).index;
    const MaterialDefinition& now = world->engine().definition().materials[index];
    MaterialDefinition given = definition_of("def", need(def, "def"));
    if (def->name != nullptr && given.name != now.name)
      throw InputError("def.name", "must be null or " + in_quotes(now.name));
    given.name = now.name;
    given.appearance = now.appearance;
    if (differ_only_in_numbers(given, now)) return world->engine().set_material(index, given);
    edit(*world, [&](Scene& scene) { scene.world.materials[index] = given; });
  });
}

cruor_status cruor_entry_set_activation(cruor_world* world, cruor_handle entry, double activation) {
  return between_steps(world, [&] {
    world->engine().set_activation(working_entry(*world, entry).name, activation);
  });
}

cruor_status cruor_entry_set_flow_rate(cruor_world* world, cruor_handle entry, double flow_rate) {
  return set_rate(world, entry, Rate::flow_rate, flow_rate);
}
cruor_status cruor_entry_set_pressure(cruor_world* world, cruor_handle entry, double pressure) {
  return set_rate(world, entry, Rate::pressure, pressure);
}
cruor_status cruor_entry_set_power(cruor_world* world, cruor_handle entry, double power) {
  return set_rate(world, entry, Rate::power, power);
}

cruor_status cruor_camera_aim(cruor_world* world, cruor_handle camera, cruor_vec3 position,
                              cruor_vec3 target, const cruor_vec3* up) {
  return between_steps(world, [&] {
    const std::size_t index = world->entries.at(camera, {CRUOR_KIND_CAMERA}).index;
    edit(*world, [&](Scene& scene) {
      CameraDefinition& aimed = scene.look.cameras[index];
      aimed.position = vector_of(position);
      aimed.target = vector_of(target);
      aimed.motion.clear();
      if (up != nullptr) aimed.up = vector_of(*up);
    });
  });
}
