using System;
using System.Runtime.InteropServices;

namespace Cruor
{
    /// <summary>The functions of cruor.h, under their C names. Text is UTF-8.</summary>
    static unsafe class Native
    {
        const string Library = "cruor";
        public const CallingConvention Cdecl = CallingConvention.Cdecl;
        public const double Unset = double.MinValue;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* cruor_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* cruor_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_material_def cruor_material_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_material_def_from_preset(
            byte* preset, out cruor_material_def def);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_interface_def cruor_interface_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_solid_def cruor_solid_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_fluid_def cruor_fluid_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_source_def cruor_source_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_tool_def cruor_tool_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_drain_def cruor_drain_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_probe_def cruor_probe_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_region_def cruor_region_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_vessel_def cruor_vessel_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_tissue_def cruor_tissue_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_camera_def cruor_camera_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_world_def cruor_world_def_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_execution cruor_execution_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_files cruor_files_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_surface_options cruor_surface_options_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern cruor_haptic_options cruor_haptic_options_default();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_create(
            cruor_world_def* def, cruor_execution* execution, out WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_load(
            byte* scene_file, byte** edits, UIntPtr edit_count, cruor_execution* execution,
            out WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_parse(
            byte* json, cruor_files* files, byte** edits, UIntPtr edit_count,
            cruor_execution* execution, out WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_resume(
            SnapshotHandle snapshot, byte** edits, UIntPtr edit_count, cruor_execution* execution,
            out WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_step_within(
            WorldHandle world, double seconds, double budget, out cruor_progress progress);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_step_frame(WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_run_to(WorldHandle world, double time);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_begin_step(
            WorldHandle world, double seconds, double budget);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_poll_step(WorldHandle world, out byte done);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_cancel_step(WorldHandle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_fetch_step(
            WorldHandle world, out cruor_progress progress);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_find(
            WorldHandle world, Kind kind, byte* name, out Entry entry);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_list(
            WorldHandle world, Kind kind, out Entry* entries, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_describe(
            WorldHandle world, Entry entry, out Kind kind, out byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_material(
            WorldHandle world, cruor_material_def* def, out Entry material);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_solid(
            WorldHandle world, cruor_solid_def* def, out Entry solid);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_source(
            WorldHandle world, cruor_source_def* def, out Entry source);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_tool(
            WorldHandle world, cruor_tool_def* def, out Entry tool);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_drain(
            WorldHandle world, cruor_drain_def* def, out Entry drain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_probe(
            WorldHandle world, cruor_probe_def* def, out Entry probe);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_tissue(
            WorldHandle world, cruor_tissue_def* def, out Entry tissue);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_camera(
            WorldHandle world, cruor_camera_def* def, out Entry camera);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_json(
            WorldHandle world, byte* json, cruor_files* files);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_fluid(
            WorldHandle world, cruor_fluid_def* def, out UIntPtr added);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_add_particles(
            WorldHandle world, byte* material, cruor_vec3* positions, cruor_vec3* velocities,
            UIntPtr count, out UIntPtr added);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_remove_liquid(
            WorldHandle world, cruor_shape* shape, byte* material, out UIntPtr removed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_remove(WorldHandle world, Entry entry);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_set(
            WorldHandle world, byte** edits, UIntPtr edit_count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_set_gravity(WorldHandle world, cruor_vec3 gravity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_set_interface(
            WorldHandle world, cruor_interface_def* def);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_material_get(
            WorldHandle world, Entry material, out cruor_material_def def);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_material_set(
            WorldHandle world, Entry material, cruor_material_def* def);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_set_activation(
            WorldHandle world, Entry entry, double activation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_set_flow_rate(
            WorldHandle world, Entry entry, double flow_rate);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_set_pressure(
            WorldHandle world, Entry entry, double pressure);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_entry_set_power(
            WorldHandle world, Entry entry, double power);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_get_pose(
            WorldHandle world, Entry solid, out cruor_pose pose);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_get_pivot(
            WorldHandle world, Entry solid, out cruor_vec3 pivot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_move(
            WorldHandle world, Entry solid, cruor_pose* pose, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_teleport(
            WorldHandle world, Entry solid, cruor_pose* pose);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_deform(
            WorldHandle world, Entry solid, cruor_vec3* vertices, UIntPtr count, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_remesh(
            WorldHandle world, Entry solid, cruor_mesh* mesh, cruor_vec3* rest);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_camera_aim(
            WorldHandle world, Entry camera, cruor_vec3 position, cruor_vec3 target,
            cruor_vec3* up);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_info(WorldHandle world, out cruor_info info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_statistics(
            WorldHandle world, out cruor_statistics statistics);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_hash(WorldHandle world, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_scene(
            WorldHandle world, byte* directory, out byte* json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_particles(
            WorldHandle world, out cruor_particles particles);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_surfaces(
            WorldHandle world, cruor_surface_options* options, out cruor_surface* surfaces,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_ledger(
            WorldHandle world, out cruor_ledger_row* rows, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_take_readings(
            WorldHandle world, out cruor_readings readings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_operation(
            WorldHandle world, out cruor_operation operation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_stains(
            WorldHandle world, out cruor_stains stains);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_read_burns(
            WorldHandle world, out cruor_burn* burns, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_render(
            WorldHandle world, out cruor_picture* pictures, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_read_mesh(
            WorldHandle world, Entry solid, out cruor_solid_mesh mesh);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_read_vertex_forces(
            WorldHandle world, Entry solid, out cruor_vec3* forces, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_solid_nearest(
            WorldHandle world, Entry solid, cruor_vec3 point, out cruor_vec3 normal,
            out double distance);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_haptics_open(
            WorldHandle world, Entry solid, cruor_haptic_options* options,
            out HapticsHandle haptics);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_haptics_query(
            HapticsHandle haptics, cruor_pose* pose, cruor_vec3 velocity, cruor_vec3 spin,
            out cruor_wrench wrench);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void cruor_haptics_close(IntPtr haptics);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_snapshot_take(
            WorldHandle world, out SnapshotHandle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_world_restore(
            WorldHandle world, SnapshotHandle snapshot, byte** edits, UIntPtr edit_count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_snapshot_save(SnapshotHandle snapshot, byte* file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_snapshot_load(byte* file, out SnapshotHandle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_snapshot_encode(
            SnapshotHandle snapshot, out void* bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cruor_snapshot_decode(
            void* bytes, UIntPtr size, out SnapshotHandle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void cruor_snapshot_destroy(IntPtr snapshot);
    }
}
