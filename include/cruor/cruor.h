// Cruor's C interface: see embedding.md.
//
// Units are SI, angles are in radians, and all text and paths are UTF-8. A call that fails returns
// its status, leaves a message for cruor_last_error, and does not throw, print or exit. A pointer
// may be null only where that is said, or if it is to an array of no items.
#ifndef CRUOR_CRUOR_H
#define CRUOR_CRUOR_H

#include <cruor/base.h>
#include <cruor/definitions.h>
#include <cruor/options.h>
#include <cruor/readings.h>

// Worlds. `execution` and `files` may be null, for their defaults. Each of `edits` has the form
// PATH=VALUE, as for `cruor run --set`. If a call fails, it sets `*world` to null.

CRUOR_API cruor_status cruor_world_create(const cruor_world_def* def,
                                          const cruor_execution* execution, cruor_world** world);
CRUOR_API cruor_status cruor_world_load(const char* scene_file, const char* const* edits,
                                        size_t edit_count, const cruor_execution* execution,
                                        cruor_world** world);
CRUOR_API cruor_status cruor_world_parse(const char* json, const cruor_files* files,
                                         const char* const* edits, size_t edit_count,
                                         const cruor_execution* execution, cruor_world** world);
CRUOR_API cruor_status cruor_world_resume(const cruor_snapshot* snapshot, const char* const* edits,
                                          size_t edit_count, const cruor_execution* execution,
                                          cruor_world** world);

/// Cancels a begun step, and waits for it. `world` may be null. One that is in another call, as
/// when its own callback asks, is left as it is, with CRUOR_BUSY.
CRUOR_API cruor_status cruor_world_destroy(cruor_world* world);

// Stepping. `progress` may be null.

/// Moves on by `seconds`, in as many of the solver's steps as that takes.
CRUOR_API cruor_status cruor_world_step(cruor_world* world, double seconds);

/// The same, but it stops early, at a valid state, if one more of the solver's steps would pass
/// `budget` seconds of wall time. It takes at least one. CRUOR_UNSET is no budget.
CRUOR_API cruor_status cruor_world_step_within(cruor_world* world, double seconds, double budget,
                                               cruor_progress* progress);

/// Goes on to the scene's next frame, exactly as `cruor run` does.
CRUOR_API cruor_status cruor_world_step_frame(cruor_world* world);

/// Goes on frame by frame to `time` seconds, with the bits of a `cruor run` of that duration.
CRUOR_API cruor_status cruor_world_run_to(cruor_world* world, double time);

/// Starts cruor_world_step_within on another thread, and returns. Until the step is fetched, every
/// call gives CRUOR_BUSY, except the next three and those that look up entries.
CRUOR_API cruor_status cruor_world_begin_step(cruor_world* world, double seconds, double budget);
CRUOR_API cruor_status cruor_world_poll_step(cruor_world* world, bool* done);

/// Has a begun step stop after the solver's current one. It must still be fetched.
CRUOR_API cruor_status cruor_world_cancel_step(cruor_world* world);

/// Waits for a begun step, and returns its status.
CRUOR_API cruor_status cruor_world_fetch_step(cruor_world* world, cruor_progress* progress);

// Looking up entries, whether they came from structs or from JSON.

CRUOR_API cruor_status cruor_world_find(cruor_world* world, cruor_kind kind, const char* name,
                                        cruor_handle* entry);

/// All of one kind. The array lasts until the world's entries are next changed.
CRUOR_API cruor_status cruor_world_list(cruor_world* world, cruor_kind kind,
                                        const cruor_handle** entries, size_t* count);

/// `kind` and `name` may be null. The name lasts as long as the entry.
CRUOR_API cruor_status cruor_entry_describe(cruor_world* world, cruor_handle entry,
                                            cruor_kind* kind, const char** name);

// Adding and removing, at any time. The last argument may be null.

CRUOR_API cruor_status cruor_world_add_material(cruor_world* world, const cruor_material_def* def,
                                                cruor_handle* material);
CRUOR_API cruor_status cruor_world_add_solid(cruor_world* world, const cruor_solid_def* def,
                                             cruor_handle* solid);
CRUOR_API cruor_status cruor_world_add_source(cruor_world* world, const cruor_source_def* def,
                                              cruor_handle* source);
CRUOR_API cruor_status cruor_world_add_tool(cruor_world* world, const cruor_tool_def* def,
                                            cruor_handle* tool);
CRUOR_API cruor_status cruor_world_add_drain(cruor_world* world, const cruor_drain_def* def,
                                             cruor_handle* drain);
CRUOR_API cruor_status cruor_world_add_probe(cruor_world* world, const cruor_probe_def* def,
                                             cruor_handle* probe);
CRUOR_API cruor_status cruor_world_add_tissue(cruor_world* world, const cruor_tissue_def* def,
                                              cruor_handle* tissue);
CRUOR_API cruor_status cruor_world_add_camera(cruor_world* world, const cruor_camera_def* def,
                                              cruor_handle* camera);

/// Adds the entries of a part of a scene, such as {"lights": [...]}.
CRUOR_API cruor_status cruor_world_add_json(cruor_world* world, const char* json,
                                            const cruor_files* files);

/// Pours a body of liquid, and tells how many particles that was.
CRUOR_API cruor_status cruor_world_add_fluid(cruor_world* world, const cruor_fluid_def* def,
                                             size_t* added);

/// Positions are in m, and velocities in m/s. `velocities` may be null, for particles at rest.
CRUOR_API cruor_status cruor_world_add_particles(cruor_world* world, const char* material,
                                                 const cruor_vec3* positions,
                                                 const cruor_vec3* velocities, size_t count,
                                                 size_t* added);

/// Books the liquid in a shape as drained. Null means everywhere, or every material.
CRUOR_API cruor_status cruor_world_remove_liquid(cruor_world* world, const cruor_shape* shape,
                                                 const char* material, size_t* removed);

/// Its handle is then stale. A material is refused, as is an entry that another one needs.
CRUOR_API cruor_status cruor_entry_remove(cruor_world* world, cruor_handle entry);

// Driving

/// Changes any value of the scene, all at once or not at all.
CRUOR_API cruor_status cruor_world_set(cruor_world* world, const char* const* edits,
                                       size_t edit_count);

/// In m/s2.
CRUOR_API cruor_status cruor_world_set_gravity(cruor_world* world, cruor_vec3 gravity);

/// Replaces how a pair of liquids meets.
CRUOR_API cruor_status cruor_world_set_interface(cruor_world* world,
                                                 const cruor_interface_def* def);

/// Its strings last until the world is next changed.
CRUOR_API cruor_status cruor_material_get(cruor_world* world, cruor_handle material,
                                          cruor_material_def* def);

/// Replaces every value but the name, which must be null or the same.
CRUOR_API cruor_status cruor_material_set(cruor_world* world, cruor_handle material,
                                          const cruor_material_def* def);

/// Scales a tool's or a source's flow or power, from 0 to 1, in place of its keys.
CRUOR_API cruor_status cruor_entry_set_activation(cruor_world* world, cruor_handle entry,
                                                  double activation);

/// In m3/s, of a source, suction or irrigation.
CRUOR_API cruor_status cruor_entry_set_flow_rate(cruor_world* world, cruor_handle entry,
                                                 double flow_rate);

/// In Pa, of a source.
CRUOR_API cruor_status cruor_entry_set_pressure(cruor_world* world, cruor_handle entry,
                                                double pressure);

/// In W, of cautery.
CRUOR_API cruor_status cruor_entry_set_power(cruor_world* world, cruor_handle entry, double power);

CRUOR_API cruor_status cruor_solid_get_pose(cruor_world* world, cruor_handle solid,
                                            cruor_pose* pose);

/// In m, on the solid as it was defined.
CRUOR_API cruor_status cruor_solid_get_pivot(cruor_world* world, cruor_handle solid,
                                             cruor_vec3* pivot);

/// Sweeps it to a pose over the coming `seconds`, pushing liquid, in place of its keyframes.
CRUOR_API cruor_status cruor_solid_move(cruor_world* world, cruor_handle solid,
                                        const cruor_pose* pose, double seconds);

/// Puts it there at once, with no sweep and no speed. Liquid that it lands in is eased out.
CRUOR_API cruor_status cruor_solid_teleport(cruor_world* world, cruor_handle solid,
                                            const cruor_pose* pose);

/// Sweeps each vertex of a deformable solid to a new place, in m, over the coming `seconds`.
CRUOR_API cruor_status cruor_solid_deform(cruor_world* world, cruor_handle solid,
                                          const cruor_vec3* vertices, size_t count, double seconds);

/// Gives a deformable solid new triangles at once, as after a cut. `rest` is where each vertex was
/// in the solid as it was defined; if it is null, each goes with the nearest of the old surface.
CRUOR_API cruor_status cruor_solid_remesh(cruor_world* world, cruor_handle solid,
                                          const cruor_mesh* mesh, const cruor_vec3* rest);

/// In m, in place of its keyframes. `up` has no unit, and may be null, to keep it.
CRUOR_API cruor_status cruor_camera_aim(cruor_world* world, cruor_handle camera,
                                        cruor_vec3 position, cruor_vec3 target,
                                        const cruor_vec3* up);

// Reading. readings.h says how long the arrays last.

CRUOR_API cruor_status cruor_world_read_info(cruor_world* world, cruor_info* info);
CRUOR_API cruor_status cruor_world_read_statistics(cruor_world* world,
                                                   cruor_statistics* statistics);

/// The `state_hash` of a run's summary: equal for two worlds whose particles have the same bits.
CRUOR_API cruor_status cruor_world_read_hash(cruor_world* world, uint64_t* hash);

/// The scene as it is now, as JSON for a file in `directory`, or if that is null, the current one.
CRUOR_API cruor_status cruor_world_read_scene(cruor_world* world, const char* directory,
                                              const char** json);
CRUOR_API cruor_status cruor_world_read_particles(cruor_world* world, cruor_particles* particles);

/// One for each liquid in use. `options` may be null, for the scene's.
CRUOR_API cruor_status cruor_world_read_surfaces(cruor_world* world,
                                                 const cruor_surface_options* options,
                                                 const cruor_surface** surfaces, size_t* count);
CRUOR_API cruor_status cruor_world_read_ledger(cruor_world* world, const cruor_ledger_row** rows,
                                               size_t* count);

/// Forces, flows, probes and the eye. It starts the next means, so call it once a frame.
CRUOR_API cruor_status cruor_world_take_readings(cruor_world* world, cruor_readings* readings);
CRUOR_API cruor_status cruor_world_read_operation(cruor_world* world, cruor_operation* operation);

/// Stains are laid only from the first call of this or of cruor_world_render on.
CRUOR_API cruor_status cruor_world_read_stains(cruor_world* world, cruor_stains* stains);

/// Those of each solid are together.
CRUOR_API cruor_status cruor_world_read_burns(cruor_world* world, const cruor_burn** burns,
                                              size_t* count);

/// A picture from each camera. It needs OpenGL 4.1 through EGL, and a thread that has no OpenGL
/// context of the host's current.
CRUOR_API cruor_status cruor_world_render(cruor_world* world, const cruor_picture** pictures,
                                          size_t* count);

/// A shape that is not a mesh is cut into triangles.
CRUOR_API cruor_status cruor_solid_read_mesh(cruor_world* world, cruor_handle solid,
                                             cruor_solid_mesh* mesh);

/// N from the liquid on each vertex of a deformable solid: the mean since it was last deformed.
CRUOR_API cruor_status cruor_solid_read_vertex_forces(cruor_world* world, cruor_handle solid,
                                                      const cruor_vec3** forces, size_t* count);

/// The distance in m from a point to the surface, negative inside, and the unit normal there.
/// `normal` may be null.
CRUOR_API cruor_status cruor_solid_nearest(cruor_world* world, cruor_handle solid, cruor_vec3 point,
                                           cruor_vec3* normal, double* distance);

// Haptics

/// Opens a channel on a solid or a tool. `options` may be null.
CRUOR_API cruor_status cruor_haptics_open(cruor_world* world, cruor_handle solid,
                                          const cruor_haptic_options* options,
                                          cruor_haptics** haptics);

/// What the device should show at its newest pose, with the pivot's velocity in m/s and the spin in
/// rad/s. It never waits, locks, allocates or logs, and if it fails the wrench is zero.
CRUOR_API cruor_status cruor_haptics_query(cruor_haptics* haptics, const cruor_pose* pose,
                                           cruor_vec3 velocity, cruor_vec3 spin,
                                           cruor_wrench* wrench);

/// `haptics` may be null.
CRUOR_API void cruor_haptics_close(cruor_haptics* haptics);

// Snapshots

CRUOR_API cruor_status cruor_snapshot_take(cruor_world* world, cruor_snapshot** snapshot);

/// Becomes the world of a snapshot. Handles and haptic channels go on with the entries of their
/// names.
CRUOR_API cruor_status cruor_world_restore(cruor_world* world, const cruor_snapshot* snapshot,
                                           const char* const* edits, size_t edit_count);

/// The file is replaced in one step, so an earlier one stays whole if this fails.
CRUOR_API cruor_status cruor_snapshot_save(const cruor_snapshot* snapshot, const char* file);
CRUOR_API cruor_status cruor_snapshot_load(const char* file, cruor_snapshot** snapshot);

/// The bytes of that file. They last as long as the snapshot.
CRUOR_API cruor_status cruor_snapshot_encode(const cruor_snapshot* snapshot, const void** bytes,
                                             size_t* size);
CRUOR_API cruor_status cruor_snapshot_decode(const void* bytes, size_t size,
                                             cruor_snapshot** snapshot);

/// `snapshot` may be null.
CRUOR_API void cruor_snapshot_destroy(cruor_snapshot* snapshot);

#endif
