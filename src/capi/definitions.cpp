#include "capi/definitions.hpp"

#include "io/scene/scene_changes.hpp"
#include "world/check.hpp"

namespace cruor::capi {

static std::vector<Vec3d> path_in(const std::string& place, const cruor_vec3* points,
                                  std::size_t count) {
  const std::span<const Vec3d> path = points_of(place + ".path", points, count);
  return {path.begin(), path.end()};
}

static std::vector<ActivationKey> keys_of(double activation) {
  return activation == 1 ? std::vector<ActivationKey>{} : std::vector{ActivationKey{0, activation}};
}

static Shape definition_of(const std::string& place, const cruor_shape& shape) {
  return shape_of(place, shape);
}

static TissueRegionDefinition definition_of(const std::string& place, const cruor_region_def& def) {
  check_reserved(place, def.reserved);
  return {.name = text_of(def.name),
          .shape = shape_of(place + ".shape", def.shape),
          .youngs_modulus = if_set(def.youngs_modulus),
          .perfusion = if_set(def.perfusion),
          .tension = if_set(def.tension)};
}

static TissueVesselDefinition definition_of(const std::string& place, const cruor_vessel_def& def) {
  check_reserved(place, def.reserved);
  return {path_in(place, def.path, def.path_count), def.diameter, def.pressure};
}

template <class Def>
static auto list_of(const std::string& place, const Def* defs, std::size_t count) {
  std::vector<decltype(definition_of(place, *defs))> list;
  for (const Def& def : array_of(place, defs, count))
    list.push_back(definition_of(indexed(place, list.size()), def));
  return list;
}

MaterialDefinition definition_of(const std::string& place, const cruor_material_def& def) {
  check_reserved(place, def.reserved);
  MaterialDefinition material{.name = text_of(def.name),
                              .density = def.density,
                              .viscosity = def.viscosity,
                              .surface_tension = def.surface_tension,
                              .shape_constraint = if_set(def.shape_constraint),
                              .clotting_time = if_set(def.clotting_time),
                              .is_gas = def.gas};
  if (def.preset != nullptr) material.preset = def.preset;
  if (if_set(def.rest_viscosity)) {
    material.shear_thinning = {def.rest_viscosity, def.thinning_time, def.thinning_a,
                               def.thinning_n};
  }
  if (material.shape_constraint && (def.viscosity != 0 || material.shear_thinning)) {
    throw InputError(place + ".shape_constraint",
                     "takes the place of viscosity and rest_viscosity, so give neither with it");
  }
  return material;
}

cruor_material_def to_c(const MaterialDefinition& material) {
  cruor_material_def def = cruor_material_def_default();
  def.name = material.name.c_str();
  def.preset = material.preset ? material.preset->c_str() : nullptr;
  def.density = material.density;
  def.viscosity = material.viscosity;
  def.surface_tension = material.surface_tension;
  if (const auto& curve = material.shear_thinning) {
    def.rest_viscosity = curve->rest_viscosity;
    def.thinning_time = curve->time;
    def.thinning_a = curve->a;
    def.thinning_n = curve->n;
  }
  def.shape_constraint = material.shape_constraint.value_or(CRUOR_UNSET);
  def.clotting_time = material.clotting_time.value_or(CRUOR_UNSET);
  def.gas = material.is_gas;
  return def;
}

InterfaceDefinition definition_of(const std::string& place, const cruor_interface_def& def) {
  check_reserved(place, def.reserved);
  return {.between = {text_of(def.first), text_of(def.second)},
          .tension = if_set(def.tension),
          .contact_angle = if_set(def.contact_angle),
          .miscible = def.miscible};
}

SolidDefinition definition_of(const std::string& place, const cruor_solid_def& def) {
  check_reserved(place, def.reserved);
  return {.name = text_of(def.name),
          .shape = shape_of(place + ".shape", def.shape),
          .hollow = def.hollow,
          .slip = def.slip,
          .contact_angle = def.contact_angle,
          .pivot = if_set(def.pivot),
          .deformable = def.deformable};
}

FluidDefinition definition_of(const std::string& place, const cruor_fluid_def& def) {
  check_reserved(place, def.reserved);
  return {.material = text_of(def.material),
          .shape = shape_of(place + ".shape", def.shape),
          .velocity = vector_of(def.velocity),
          .volume = if_set(def.volume),
          .from = def.from_top ? FillFrom::top : FillFrom::bottom};
}

SourceDefinition definition_of(const std::string& place, const cruor_source_def& def) {
  check_reserved(place, def.reserved);
  SourceDefinition source{.name = text_of(def.name),
                          .material = text_of(def.material),
                          .position = if_set(def.position),
                          .path = path_in(place, def.path, def.path_count),
                          .on = text_of(def.on),
                          .diameter = if_set(def.diameter),
                          .direction = if_set(def.direction),
                          .flow_rate = if_set(def.flow_rate),
                          .start = def.start,
                          .stop = if_set(def.stop),
                          .activation = keys_of(def.activation),
                          .pressure = if_set(def.pressure),
                          .resistance = if_set(def.resistance)};
  check_choice(place + ".vessel", def.vessel, CRUOR_VESSEL_CAPILLARY);
  if (def.vessel != CRUOR_VESSEL_NONE) source.vessel = static_cast<Vessel>(def.vessel - 1);
  if (if_set(def.pulse_amplitude)) {
    source.pulse = {def.pulse_rate, def.pulse_amplitude};
  } else if (def.pulse_rate != Pulse{}.rate) {
    throw InputError(place + ".pulse_rate", "needs a pulse_amplitude");
  }
  return source;
}

ToolDefinition definition_of(const std::string& place, const cruor_tool_def& def) {
  check_reserved(place, def.reserved);
  return {.name = text_of(def.name),
          .kind = choice_of(place + ".kind", def.kind, ToolKind::aspirator),
          .position = if_set(def.position),
          .direction = if_set(def.direction),
          .shape = if_set(place + ".shape", def.shape),
          .diameter = if_set(def.diameter),
          .length = if_set(def.length),
          .bore = if_set(def.bore),
          .flow_rate = if_set(def.flow_rate),
          .vacuum = if_set(def.vacuum),
          .material = text_of(def.material),
          .power = if_set(def.power),
          .contact_angle = def.contact_angle,
          .pivot = if_set(def.pivot),
          .start = def.start,
          .stop = if_set(def.stop),
          .activation = keys_of(def.activation),
          .blade_length = if_set(def.blade_length),
          .edge = if_set(def.edge),
          .removal_rate = if_set(def.removal_rate)};
}

DrainDefinition definition_of(const std::string& place, const cruor_drain_def& def) {
  check_reserved(place, def.reserved);
  return {text_of(def.name), shape_of(place + ".shape", def.shape)};
}

ProbeDefinition definition_of(const std::string& place, const cruor_probe_def& def) {
  check_reserved(place, def.reserved);
  return {text_of(def.name), choice_of(place + ".kind", def.kind, ProbeKind::volume),
          if_set(def.position), if_set(place + ".shape", def.shape)};
}

TissueEntry definition_of(const std::string& place, const cruor_tissue_def& def) {
  check_reserved(place, def.reserved);
  TissueEntry tissue{{.name = text_of(def.name),
                      .shape = shape_of(place + ".shape", def.shape),
                      .element_size = if_set(def.element_size),
                      .youngs_modulus = def.youngs_modulus,
                      .poissons_ratio = def.poissons_ratio,
                      .density = def.density,
                      .fixed = list_of(place + ".fixed", def.fixed, def.fixed_count),
                      .sags = def.sags,
                      .tension = def.tension,
                      .tension_direction = if_set(def.tension_direction),
                      .perfusion = def.perfusion,
                      .regions = list_of(place + ".regions", def.regions, def.region_count),
                      .vessels = list_of(place + ".vessels", def.vessels, def.vessel_count)}};
  if (def.material != nullptr) tissue.material = def.material;
  tissue.contact_angle = def.contact_angle;
  tissue.toughness = def.toughness;
  return tissue;
}

CameraDefinition definition_of(const std::string& place, const cruor_camera_def& def) {
  check_reserved(place, def.reserved);
  CameraDefinition camera{{.name = text_of(def.name),
                           .position = if_set(def.position),
                           .target = if_set(def.target),
                           .up = if_set(def.up),
                           .fov = if_set(def.fov),
                           .on = text_of(def.on)}};
  camera.resolution = {def.width, def.height};
  camera.supersampling = def.supersampling;
  camera.aperture = def.aperture;
  camera.exposure = def.exposure;
  camera.depth = def.depth;
  camera.mask = def.mask;
  return camera;
}

static std::optional<DomainDefinition> domain_of(const cruor_world_def& def) {
  const auto low = if_set(def.domain_min), high = if_set(def.domain_max);
  const std::array periodic{def.periodic_x, def.periodic_y, def.periodic_z};
  if (low && high) return DomainDefinition{*low, *high, periodic};
  if (low || high || std::ranges::count(periodic, true) > 0)
    throw InputError("domain", "needs both domain_min and domain_max");
  return {};
}

Scene scene_of(const cruor_world_def& def) {
  check_reserved("def", def.reserved);
  return complete_scene(
      {.world = {.spacing = def.spacing,
                 .gravity = vector_of(def.gravity),
                 .ambient_pressure = def.ambient_pressure,
                 .seed = def.seed,
                 .domain = domain_of(def),
                 .solver = {choice_of("solver", def.solver, PressureMethod::dfsph),
                            def.density_tolerance, if_set(def.time_step)},
                 .materials = list_of("materials", def.materials, def.material_count),
                 .interfaces = list_of("interfaces", def.interfaces, def.interface_count),
                 .solids = list_of("solids", def.solids, def.solid_count),
                 .fluids = list_of("fluids", def.fluids, def.fluid_count),
                 .sources = list_of("sources", def.sources, def.source_count),
                 .drains = list_of("drains", def.drains, def.drain_count),
                 .probes = list_of("probes", def.probes, def.probe_count),
                 .tools = list_of("tools", def.tools, def.tool_count),
                 .clotting_time_scale = def.clotting_time_scale,
                 .tissues = list_of("tissues", def.tissues, def.tissue_count)},
       .duration = def.duration,
       .frame_rate = def.frame_rate,
       .look = {.cameras = list_of("cameras", def.cameras, def.camera_count)}});
}

SceneText scene_text_of(const char* json, const cruor_files* files) {
  SceneText text{.json = &need(json, "json")};
  if (files == nullptr) return text;
  check_reserved("files", files->reserved);
  text.directory = path_of(files->directory);
  for (const cruor_named_mesh& named : array_of("files.meshes", files->meshes, files->mesh_count)) {
    const std::string place = indexed("files.meshes", text.meshes.size());
    const std::string name = text_of(named.name);
    check_name(place + ".name", name);
    const Mesh mesh{std::make_shared<const TriangleMesh>(mesh_of(place + ".mesh", named.mesh))};
    if (!text.meshes.emplace(name, mesh).second)
      throw InputError(place + ".name", in_quotes(name) + " is the name of an earlier mesh");
  }
  return text;
}

}  // namespace cruor::capi
