// The structs of readings.h, under their C names. A bool is a byte.

using System;

// C fills in and reads these fields, out of the compiler's sight.
#pragma warning disable 169, 649

namespace Cruor
{
    struct cruor_progress
    {
        public double time, simulated, wall_seconds;
        public byte complete;
        public Reserved reserved;
    }

    unsafe struct cruor_info
    {
        public double time, spacing, duration, frame_rate;
        public cruor_vec3 gravity;
        public byte* backend, instruction_set;
        public int threads;
        public Reserved reserved;
    }

    struct cruor_statistics
    {
        public ulong steps, particle_steps, particles, memory;
        public double mean_pressure_iterations, mean_compression;
        public Reserved reserved;
    }

    struct cruor_particle
    {
        public cruor_vec3 position;
        public cruor_vec3f velocity;
        public float pressure, viscosity, concentration;
        public uint id;
        public byte material;
        public float clot, temperature;
    }

    unsafe struct cruor_particles
    {
        public cruor_particle* particles;
        public UIntPtr count;
        public Entry* materials;
        public UIntPtr material_count;
        public Reserved reserved;
    }

    unsafe struct cruor_surface
    {
        public Entry* materials;
        public UIntPtr material_count;
        public cruor_vec3 origin;
        public UIntPtr vertex_count;
        public cruor_vec3f* positions, normals, velocities;
        public float* thickness, concentration, clot;
        public UIntPtr triangle_count;
        public uint* indices;
        public Reserved reserved;
    }

    struct cruor_ledger_row
    {
        public Entry material;
        public ulong initial, emitted, present, suctioned, drained, escaped;
    }

    struct cruor_reading
    {
        public Entry entry;
        public double volume, value;
        public cruor_wrench liquid, tissue;
        public Reserved reserved;
    }

    struct cruor_break_margin { public double margin, uncertainty; }

    unsafe struct cruor_eye_reading
    {
        public double pressure, fill, retina_share, wall_share, arc, pocket_volume;
        public double pocket_depth;
        public cruor_vec3 axis;
        public double mean_shear, peak_shear;
        public int bubbles;
        public byte resolved;
        public cruor_break_margin* breaks;
        public UIntPtr break_count;
        public double* vent_volumes;
        public UIntPtr vent_count;
        public Reserved reserved;
    }

    unsafe struct cruor_readings
    {
        public cruor_reading* entries;
        public UIntPtr count;
        public cruor_eye_reading* eye;
        public Reserved reserved;
    }

    struct cruor_region_volumes { public double initial, left, removed, lost; }

    unsafe struct cruor_tissue_reading
    {
        public Entry tissue;
        public int elements;
        public double element_size, cut_area;
        public cruor_region_volumes* regions;
        public UIntPtr region_count;
        public Reserved reserved;
    }

    unsafe struct cruor_operation
    {
        public double blood_lost, bleeding, time_to_haemostasis, tumour_initial, tumour_left;
        public double healthy_removed;
        public cruor_tissue_reading* tissues;
        public UIntPtr tissue_count;
        public Reserved reserved;
    }

    struct cruor_stain
    {
        public Entry solid;
        public cruor_vec3 position;
        public cruor_vec3f normal;
        public float radius, weight;
        public cruor_vec3f optical_depth;
    }

    unsafe struct cruor_stains
    {
        public cruor_stain* lasting;
        public UIntPtr lasting_count;
        public cruor_stain* film;
        public UIntPtr film_count;
        public Reserved reserved;
    }

    struct cruor_burn
    {
        public Entry solid;
        public cruor_vec3 position;
        public float radius, degree;
    }

    struct cruor_vertex_tag { public byte region, cut; }

    unsafe struct cruor_vessel_run
    {
        public int vessel;
        public cruor_vec3* path;
        public UIntPtr path_count;
    }

    unsafe struct cruor_solid_mesh
    {
        public cruor_mesh mesh;
        public cruor_vec3* rest;
        public ulong version;
        public cruor_vertex_tag* tags;
        public cruor_vessel_run* vessels;
        public UIntPtr vessel_count;
        public Reserved reserved;
    }

    unsafe struct cruor_picture
    {
        public Entry camera;
        public int width, height;
        public byte* rgb;
        public float* depth;
        public ushort* mask;
        public Entry* objects;
        public UIntPtr object_count;
        public Reserved reserved;
    }
}
