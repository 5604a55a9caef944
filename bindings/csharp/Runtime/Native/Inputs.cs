// The structs of base.h, definitions.h and options.h, under their C names. A bool is a byte.

using System;

// C fills in and reads these fields, out of the compiler's sight.
#pragma warning disable 169, 649

namespace Cruor
{
    struct Reserved { ulong a, b, c, d, e, f, g, h; }

    struct cruor_vec3 { public double x, y, z; }

    struct cruor_vec3f { public float x, y, z; }

    struct cruor_quaternion { public double x, y, z, w; }

    struct cruor_pose
    {
        public cruor_vec3 position;
        public cruor_quaternion rotation;
    }

    struct cruor_wrench { public cruor_vec3 force, torque; }

    unsafe struct cruor_mesh
    {
        public cruor_vec3* vertices;
        public UIntPtr vertex_count;
        public uint* indices;
        public UIntPtr triangle_count;
    }

    struct cruor_shape
    {
        public ShapeKind kind;
        public cruor_vec3 a, b;
        public double radius;
        public cruor_mesh mesh;
    }

    unsafe struct cruor_material_def
    {
        public byte* name, preset;
        public double density, viscosity, surface_tension, rest_viscosity, thinning_time;
        public double thinning_a, thinning_n, shape_constraint, clotting_time;
        public byte gas;
        public Reserved reserved;
    }

    unsafe struct cruor_interface_def
    {
        public byte* first, second;
        public double tension, contact_angle;
        public byte miscible;
        public Reserved reserved;
    }

    unsafe struct cruor_solid_def
    {
        public byte* name;
        public cruor_shape shape;
        public cruor_vec3 pivot;
        public double contact_angle;
        public byte hollow, slip, deformable;
        public Reserved reserved;
    }

    unsafe struct cruor_fluid_def
    {
        public byte* material;
        public cruor_shape shape;
        public cruor_vec3 velocity;
        public double volume;
        public byte from_top;
        public Reserved reserved;
    }

    unsafe struct cruor_source_def
    {
        public byte* name, material, on;
        public Vessel vessel;
        public cruor_vec3 position;
        public cruor_vec3* path;
        public UIntPtr path_count;
        public double diameter;
        public cruor_vec3 direction;
        public double flow_rate, pressure, resistance, pulse_amplitude, pulse_rate, start, stop;
        public double activation;
        public Reserved reserved;
    }

    unsafe struct cruor_tool_def
    {
        public byte* name;
        public ToolKind kind;
        public cruor_vec3 position, direction;
        public cruor_shape shape;
        public cruor_vec3 pivot;
        public double diameter, length, bore, flow_rate, vacuum;
        public byte* material;
        public double power, blade_length;
        public cruor_vec3 edge;
        public double removal_rate, contact_angle, start, stop, activation;
        public Reserved reserved;
    }

    unsafe struct cruor_drain_def
    {
        public byte* name;
        public cruor_shape shape;
        public Reserved reserved;
    }

    unsafe struct cruor_probe_def
    {
        public byte* name;
        public ProbeKind kind;
        public cruor_vec3 position;
        public cruor_shape shape;
        public Reserved reserved;
    }

    unsafe struct cruor_region_def
    {
        public byte* name;
        public cruor_shape shape;
        public double youngs_modulus, perfusion, tension;
        public Reserved reserved;
    }

    unsafe struct cruor_vessel_def
    {
        public cruor_vec3* path;
        public UIntPtr path_count;
        public double diameter, pressure;
        public Reserved reserved;
    }

    unsafe struct cruor_tissue_def
    {
        public byte* name, material;
        public cruor_shape shape;
        public double element_size, youngs_modulus, poissons_ratio, density, tension;
        public cruor_vec3 tension_direction;
        public double perfusion, toughness, contact_angle;
        public byte sags;
        public cruor_shape* @fixed;
        public UIntPtr fixed_count;
        public cruor_region_def* regions;
        public UIntPtr region_count;
        public cruor_vessel_def* vessels;
        public UIntPtr vessel_count;
        public Reserved reserved;
    }

    unsafe struct cruor_camera_def
    {
        public byte* name, on;
        public cruor_vec3 position, target, up;
        public double fov, aperture, exposure;
        public int width, height, supersampling;
        public byte depth, mask;
        public Reserved reserved;
    }

    unsafe struct cruor_world_def
    {
        public double spacing;
        public cruor_vec3 gravity;
        public double ambient_pressure, duration, frame_rate, clotting_time_scale;
        public ulong seed;
        public cruor_vec3 domain_min, domain_max;
        public byte periodic_x, periodic_y, periodic_z;
        public Solver solver;
        public double density_tolerance, time_step;
        public cruor_material_def* materials;
        public UIntPtr material_count;
        public cruor_interface_def* interfaces;
        public UIntPtr interface_count;
        public cruor_solid_def* solids;
        public UIntPtr solid_count;
        public cruor_fluid_def* fluids;
        public UIntPtr fluid_count;
        public cruor_source_def* sources;
        public UIntPtr source_count;
        public cruor_tool_def* tools;
        public UIntPtr tool_count;
        public cruor_drain_def* drains;
        public UIntPtr drain_count;
        public cruor_probe_def* probes;
        public UIntPtr probe_count;
        public cruor_tissue_def* tissues;
        public UIntPtr tissue_count;
        public cruor_camera_def* cameras;
        public UIntPtr camera_count;
        public Reserved reserved;
    }

    unsafe struct cruor_execution
    {
        public Backend backend;
        public int threads;
        public byte* instruction_set;
        public IntPtr user;
        public IntPtr parallel_for;
        public IntPtr start;
        public IntPtr log;
        public Reserved reserved;
    }

    unsafe struct cruor_named_mesh
    {
        public byte* name;
        public cruor_mesh mesh;
    }

    unsafe struct cruor_files
    {
        public byte* directory;
        public cruor_named_mesh* meshes;
        public UIntPtr mesh_count;
        public Reserved reserved;
    }

    struct cruor_surface_options
    {
        public double cube_size;
        public int subdivision;
        public byte anisotropic, attributes;
        public Reserved reserved;
    }

    struct cruor_haptic_options
    {
        public double gain, force_limit;
        public Reserved reserved;
    }
}
