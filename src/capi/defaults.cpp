// The structs that a host starts from. Their values are the engine's own defaults.

#include "capi/definitions.hpp"
#include "surgery/haptics.hpp"
#include "world/check.hpp"
#include "world/presets.hpp"

using namespace cruor;
using namespace cruor::capi;

namespace {

constexpr double unset = CRUOR_UNSET;
constexpr cruor_vec3 nowhere{unset, unset, unset};

template <class Def>
Def stamped(Def def) {
  std::span(def.reserved).back() = stamp;
  return def;
}

}  // namespace

cruor_shape cruor_shape_box(cruor_vec3 min, cruor_vec3 max) { return {CRUOR_SHAPE_BOX, min, max}; }
cruor_shape cruor_shape_sphere(cruor_vec3 center, double radius) {
  return {CRUOR_SHAPE_SPHERE, center, {}, radius};
}
cruor_shape cruor_shape_cylinder(cruor_vec3 from, cruor_vec3 to, double radius) {
  return {CRUOR_SHAPE_CYLINDER, from, to, radius};
}
cruor_shape cruor_shape_capsule(cruor_vec3 from, cruor_vec3 to, double radius) {
  return {CRUOR_SHAPE_CAPSULE, from, to, radius};
}
cruor_shape cruor_shape_plane(cruor_vec3 point, cruor_vec3 normal) {
  return {CRUOR_SHAPE_PLANE, point, normal};
}
cruor_shape cruor_shape_mesh(cruor_mesh mesh) { return {.kind = CRUOR_SHAPE_MESH, .mesh = mesh}; }

cruor_material_def cruor_material_def_default() {
  const ShearThinning curve;
  return stamped<cruor_material_def>({.rest_viscosity = unset,
                                      .thinning_time = curve.time,
                                      .thinning_a = curve.a,
                                      .thinning_n = curve.n,
                                      .shape_constraint = unset,
                                      .clotting_time = unset});
}

cruor_status cruor_material_def_from_preset(const char* preset, cruor_material_def* def) {
  return guarded(nullptr, [&] {
    const std::optional<MaterialDefinition> found = find_preset(&need(preset, "preset"));
    if (!found) throw InputError("", unknown_name("preset", preset, preset_names()));
    need(def, "def") = to_c(*found);
    def->name = def->preset = preset;
  });
}

cruor_interface_def cruor_interface_def_default() {
  return stamped<cruor_interface_def>({.tension = unset, .contact_angle = unset});
}

cruor_solid_def cruor_solid_def_default() {
  return stamped<cruor_solid_def>(
      {.pivot = nowhere, .contact_angle = SolidDefinition{}.contact_angle});
}

cruor_fluid_def cruor_fluid_def_default() { return stamped<cruor_fluid_def>({.volume = unset}); }

cruor_source_def cruor_source_def_default() {
  return stamped<cruor_source_def>({.position = nowhere,
                                    .diameter = unset,
                                    .direction = nowhere,
                                    .flow_rate = unset,
                                    .pressure = unset,
                                    .resistance = unset,
                                    .pulse_amplitude = unset,
                                    .pulse_rate = Pulse{}.rate,
                                    .stop = unset,
                                    .activation = 1});
}

cruor_tool_def cruor_tool_def_default() {
  return stamped<cruor_tool_def>({.position = nowhere,
                                  .direction = nowhere,
                                  .pivot = nowhere,
                                  .diameter = unset,
                                  .length = unset,
                                  .bore = unset,
                                  .flow_rate = unset,
                                  .vacuum = unset,
                                  .power = unset,
                                  .blade_length = unset,
                                  .edge = nowhere,
                                  .removal_rate = unset,
                                  .contact_angle = ToolDefinition{}.contact_angle,
                                  .stop = unset,
                                  .activation = 1});
}

cruor_drain_def cruor_drain_def_default() { return stamped<cruor_drain_def>({}); }
cruor_probe_def cruor_probe_def_default() {
  return stamped<cruor_probe_def>({.position = nowhere});
}

cruor_region_def cruor_region_def_default() {
  return stamped<cruor_region_def>({.youngs_modulus = unset, .perfusion = unset, .tension = unset});
}

cruor_vessel_def cruor_vessel_def_default() { return stamped<cruor_vessel_def>({}); }

cruor_tissue_def cruor_tissue_def_default() {
  const TissueEntry usual;
  return stamped<cruor_tissue_def>({.element_size = unset,
                                    .youngs_modulus = usual.youngs_modulus,
                                    .poissons_ratio = usual.poissons_ratio,
                                    .density = usual.density,
                                    .tension = usual.tension,
                                    .tension_direction = nowhere,
                                    .perfusion = usual.perfusion,
                                    .toughness = usual.toughness,
                                    .contact_angle = usual.contact_angle,
                                    .sags = usual.sags});
}

cruor_camera_def cruor_camera_def_default() {
  const CameraDefinition usual;
  return stamped<cruor_camera_def>({.position = nowhere,
                                    .target = nowhere,
                                    .up = nowhere,
                                    .fov = unset,
                                    .width = usual.resolution[0],
                                    .height = usual.resolution[1],
                                    .supersampling = usual.supersampling});
}

cruor_world_def cruor_world_def_default() {
  const Scene usual;
  const SolverDefinition& solver = usual.world.solver;
  return stamped<cruor_world_def>({.gravity = to_c(usual.world.gravity),
                                   .duration = usual.duration,
                                   .frame_rate = usual.frame_rate,
                                   .clotting_time_scale = usual.world.clotting_time_scale,
                                   .domain_min = nowhere,
                                   .domain_max = nowhere,
                                   .solver = static_cast<cruor_solver>(solver.pressure),
                                   .density_tolerance = solver.density_tolerance,
                                   .time_step = unset});
}

cruor_execution cruor_execution_default() { return stamped<cruor_execution>({}); }
cruor_files cruor_files_default() { return stamped<cruor_files>({}); }

cruor_surface_options cruor_surface_options_default() {
  const SurfaceOptions usual;
  return stamped<cruor_surface_options>(
      {usual.cube_size, usual.subdivision, usual.anisotropic, usual.attributes});
}

cruor_haptic_options cruor_haptic_options_default() {
  const HapticOptions usual;
  return stamped<cruor_haptic_options>({usual.gain, usual.force_limit});
}
