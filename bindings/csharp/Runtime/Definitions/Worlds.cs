// The fields are those of definitions.h. What is null keeps its default, and a length is in the
// host's unit.

using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif
using static Cruor.Scratch;

namespace Cruor
{
    public sealed unsafe class ProbeDefinition
    {
        public string Name;
        public ProbeKind Kind;
        public Vector3? Position;  // for a pressure or a level
        public Shape Shape;        // for a volume

        internal cruor_probe_def ToNative(Scratch scratch)
        {
            cruor_probe_def def = Native.cruor_probe_def_default();
            def.name = scratch.Text(Name);
            def.kind = Kind;
            scratch.PutPoint(ref def.position, Position);
            def.shape = Shape.ToNative(Shape, scratch);
            return def;
        }
    }

    public sealed unsafe class CameraDefinition
    {
        public string Name;
        public string On;  // the solid or tool that carries it
        public Vector3? Position, Target, Up;
        public double? Fov;  // rad, from the bottom of the picture to its top
        public double? Aperture;
        public double? Exposure;  // stops
        public int? Width, Height, Supersampling;
        public bool Depth, Mask;

        internal cruor_camera_def ToNative(Scratch scratch)
        {
            cruor_camera_def def = Native.cruor_camera_def_default();
            def.name = scratch.Text(Name);
            def.on = scratch.Text(On);
            scratch.PutPoint(ref def.position, Position);
            scratch.PutPoint(ref def.target, Target);
            scratch.PutVector(ref def.up, Up);
            Put(ref def.fov, Fov);
            scratch.PutLength(ref def.aperture, Aperture);
            Put(ref def.exposure, Exposure);
            def.width = Width ?? def.width;
            def.height = Height ?? def.height;
            def.supersampling = Supersampling ?? def.supersampling;
            def.depth = Flag(Depth);
            def.mask = Flag(Mask);
            return def;
        }
    }

    public sealed unsafe class WorldDefinition
    {
        public double Spacing;
        public Vector3? Gravity;
        public double? AmbientPressure;     // Pa
        public double? Duration, TimeStep;  // s
        public double? FrameRate;           // Hz
        public double? ClottingTimeScale, DensityTolerance;
        public ulong Seed;
        public Solver? Solver;
        public Vector3? DomainMin, DomainMax;
        public bool PeriodicX, PeriodicY, PeriodicZ;
        public readonly List<MaterialDefinition> Materials = new List<MaterialDefinition>();
        public readonly List<InterfaceDefinition> Interfaces = new List<InterfaceDefinition>();
        public readonly List<SolidDefinition> Solids = new List<SolidDefinition>();
        public readonly List<FluidDefinition> Fluids = new List<FluidDefinition>();
        public readonly List<SourceDefinition> Sources = new List<SourceDefinition>();
        public readonly List<ToolDefinition> Tools = new List<ToolDefinition>();
        public readonly List<DrainDefinition> Drains = new List<DrainDefinition>();
        public readonly List<ProbeDefinition> Probes = new List<ProbeDefinition>();
        public readonly List<TissueDefinition> Tissues = new List<TissueDefinition>();
        public readonly List<CameraDefinition> Cameras = new List<CameraDefinition>();

        internal cruor_world_def ToNative(Scratch scratch)
        {
            cruor_world_def def = Native.cruor_world_def_default();
            scratch.PutLength(ref def.spacing, Spacing);
            scratch.PutPoint(ref def.gravity, Gravity);
            Put(ref def.ambient_pressure, AmbientPressure);
            Put(ref def.duration, Duration);
            Put(ref def.time_step, TimeStep);
            Put(ref def.frame_rate, FrameRate);
            Put(ref def.clotting_time_scale, ClottingTimeScale);
            Put(ref def.density_tolerance, DensityTolerance);
            def.seed = Seed;
            def.solver = Solver ?? def.solver;
            if (DomainMin.HasValue && DomainMax.HasValue)
                scratch.Axes.BoxIn(
                    DomainMin.Value, DomainMax.Value, out def.domain_min, out def.domain_max);
            else  // Half a box is for the library to refuse.
                scratch.PutPoint(ref def.domain_min, DomainMin ?? DomainMax);
            def.periodic_x = Flag(PeriodicX);
            def.periodic_y = Flag(PeriodicY);
            def.periodic_z = Flag(PeriodicZ);
            def.materials = (cruor_material_def*)scratch.Array(Materials, (d, s) => d.ToNative(s));
            def.material_count = Count(Materials);
            def.interfaces =
                (cruor_interface_def*)scratch.Array(Interfaces, (d, s) => d.ToNative(s));
            def.interface_count = Count(Interfaces);
            def.solids = (cruor_solid_def*)scratch.Array(Solids, (d, s) => d.ToNative(s));
            def.solid_count = Count(Solids);
            def.fluids = (cruor_fluid_def*)scratch.Array(Fluids, (d, s) => d.ToNative(s));
            def.fluid_count = Count(Fluids);
            def.sources = (cruor_source_def*)scratch.Array(Sources, (d, s) => d.ToNative(s));
            def.source_count = Count(Sources);
            def.tools = (cruor_tool_def*)scratch.Array(Tools, (d, s) => d.ToNative(s));
            def.tool_count = Count(Tools);
            def.drains = (cruor_drain_def*)scratch.Array(Drains, (d, s) => d.ToNative(s));
            def.drain_count = Count(Drains);
            def.probes = (cruor_probe_def*)scratch.Array(Probes, (d, s) => d.ToNative(s));
            def.probe_count = Count(Probes);
            def.tissues = (cruor_tissue_def*)scratch.Array(Tissues, (d, s) => d.ToNative(s));
            def.tissue_count = Count(Tissues);
            def.cameras = (cruor_camera_def*)scratch.Array(Cameras, (d, s) => d.ToNative(s));
            def.camera_count = Count(Cameras);
            return def;
        }
    }
}
