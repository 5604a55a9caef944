// The fields are those of definitions.h. What is null keeps its default, and a length is in the
// host's unit.

using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif
using static Cruor.Scratch;

namespace Cruor
{
    public sealed unsafe class SolidDefinition
    {
        public string Name;
        public Shape Shape;
        public Vector3? Pivot;        // or else the centre of the shape's bounds
        public double? ContactAngle;  // rad
        public bool Hollow, Slip, Deformable;

        internal cruor_solid_def ToNative(Scratch scratch)
        {
            cruor_solid_def def = Native.cruor_solid_def_default();
            def.name = scratch.Text(Name);
            def.shape = Shape.ToNative(Shape, scratch);
            scratch.PutPoint(ref def.pivot, Pivot);
            Put(ref def.contact_angle, ContactAngle);
            def.hollow = Flag(Hollow);
            def.slip = Flag(Slip);
            def.deformable = Flag(Deformable);
            return def;
        }
    }

    /// <summary>An instrument. A field that its kind has no use for must be left null.</summary>
    public sealed unsafe class ToolDefinition
    {
        public string Name;
        public ToolKind Kind;
        public Vector3? Position;  // of the tip
        public Vector3? Pivot;     // or else the tip
        public Vector3? Direction, Edge;
        public Shape Shape;        // in place of a rod
        public double? Diameter, Length, Bore, BladeLength;
        public string Material;                // of irrigation
        public double? FlowRate, RemovalRate;  // m3/s
        public double? Vacuum;                 // Pa
        public double? Power;                  // W
        public double? ContactAngle;           // rad
        public double? Start, Stop;            // s of the world's time
        public double? Activation;             // 0 to 1

        internal cruor_tool_def ToNative(Scratch scratch)
        {
            cruor_tool_def def = Native.cruor_tool_def_default();
            def.name = scratch.Text(Name);
            def.kind = Kind;
            scratch.PutPoint(ref def.position, Position);
            scratch.PutPoint(ref def.pivot, Pivot);
            scratch.PutVector(ref def.direction, Direction);
            scratch.PutVector(ref def.edge, Edge);
            def.shape = Shape.ToNative(Shape, scratch);
            scratch.PutLength(ref def.diameter, Diameter);
            scratch.PutLength(ref def.length, Length);
            scratch.PutLength(ref def.bore, Bore);
            scratch.PutLength(ref def.blade_length, BladeLength);
            def.material = scratch.Text(Material);
            Put(ref def.flow_rate, FlowRate);
            Put(ref def.removal_rate, RemovalRate);
            Put(ref def.vacuum, Vacuum);
            Put(ref def.power, Power);
            Put(ref def.contact_angle, ContactAngle);
            Put(ref def.start, Start);
            Put(ref def.stop, Stop);
            Put(ref def.activation, Activation);
            return def;
        }
    }

    /// <summary>A part of a tissue, such as a tumour. What it leaves out is the tissue's.</summary>
    public sealed unsafe class RegionDefinition
    {
        public string Name;
        public Shape Shape;
        public double? YoungsModulus, Tension;  // Pa
        public double? Perfusion;               // 1/s

        internal cruor_region_def ToNative(Scratch scratch)
        {
            cruor_region_def def = Native.cruor_region_def_default();
            def.name = scratch.Text(Name);
            def.shape = Shape.ToNative(Shape, scratch);
            Put(ref def.youngs_modulus, YoungsModulus);
            Put(ref def.tension, Tension);
            Put(ref def.perfusion, Perfusion);
            return def;
        }
    }

    /// <summary>A vessel in a tissue, which bleeds where it is severed.</summary>
    public sealed unsafe class VesselDefinition
    {
        public IReadOnlyList<Vector3> Path;
        public double Diameter;
        public double Pressure;  // Pa

        internal cruor_vessel_def ToNative(Scratch scratch)
        {
            cruor_vessel_def def = Native.cruor_vessel_def_default();
            def.path = scratch.Points(Path);
            def.path_count = Count(Path);
            scratch.PutLength(ref def.diameter, Diameter);
            def.pressure = Pressure;
            return def;
        }
    }

    /// <summary>Soft tissue that Cruor deforms and cuts.</summary>
    public sealed unsafe class TissueDefinition
    {
        public string Name, Material;
        public Shape Shape;
        public double? ElementSize;
        public double? YoungsModulus, Tension;  // Pa
        public Vector3? TensionDirection;
        public double? PoissonsRatio;
        public double? Density;       // kg/m3
        public double? Perfusion;     // 1/s
        public double? Toughness;     // N/m
        public double? ContactAngle;  // rad
        public bool Sags;
        public readonly List<Shape> Fixed = new List<Shape>();
        public readonly List<RegionDefinition> Regions = new List<RegionDefinition>();
        public readonly List<VesselDefinition> Vessels = new List<VesselDefinition>();

        internal cruor_tissue_def ToNative(Scratch scratch)
        {
            cruor_tissue_def def = Native.cruor_tissue_def_default();
            def.name = scratch.Text(Name);
            def.material = scratch.Text(Material);
            def.shape = Shape.ToNative(Shape, scratch);
            scratch.PutLength(ref def.element_size, ElementSize);
            Put(ref def.youngs_modulus, YoungsModulus);
            Put(ref def.tension, Tension);
            scratch.PutVector(ref def.tension_direction, TensionDirection);
            Put(ref def.poissons_ratio, PoissonsRatio);
            Put(ref def.density, Density);
            Put(ref def.perfusion, Perfusion);
            Put(ref def.toughness, Toughness);
            Put(ref def.contact_angle, ContactAngle);
            def.sags = Flag(Sags);
            def.@fixed = (cruor_shape*)scratch.Array(Fixed, (one, s) => Shape.ToNative(one, s));
            def.fixed_count = Count(Fixed);
            def.regions = (cruor_region_def*)scratch.Array(Regions, (one, s) => one.ToNative(s));
            def.region_count = Count(Regions);
            def.vessels = (cruor_vessel_def*)scratch.Array(Vessels, (one, s) => one.ToNative(s));
            def.vessel_count = Count(Vessels);
            return def;
        }
    }
}
