// The fields are those of definitions.h. What is null keeps its default, and a length is in the
// host's unit.

using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif
using static Cruor.Scratch;

namespace Cruor
{
    /// <summary>A liquid. Presets, such as "blood" and "saline", need none.</summary>
    public sealed unsafe class MaterialDefinition
    {
        public string Name;
        public string Preset;              // it meets other presets as this one does
        public double Density;             // kg/m3
        public double Viscosity;           // Pa s, at high shear
        public double SurfaceTension;      // N/m
        public double? RestViscosity;      // Pa s, for a Carreau-Yasuda curve with the next three
        public double? ThinningTime;       // s
        public double? ThinningA, ThinningN;
        public double? ShapeConstraint;    // 0 to 1, in place of viscosity
        public double? ClottingTime;       // s
        public bool Gas;

        public static MaterialDefinition FromPreset(string preset)
        {
            using (Scratch scratch = For(null))
            {
                CruorException.Check(
                    Native.cruor_material_def_from_preset(scratch.Text(preset), out var def));
                return FromNative(def);
            }
        }

        static double? IfSet(double value) => value == Native.Unset ? (double?)null : value;

        internal static MaterialDefinition FromNative(cruor_material_def def) =>
            new MaterialDefinition {
                Name = Read(def.name),
                Preset = Read(def.preset),
                Density = def.density,
                Viscosity = def.viscosity,
                SurfaceTension = def.surface_tension,
                RestViscosity = IfSet(def.rest_viscosity),
                ThinningTime = def.thinning_time,
                ThinningA = def.thinning_a,
                ThinningN = def.thinning_n,
                ShapeConstraint = IfSet(def.shape_constraint),
                ClottingTime = IfSet(def.clotting_time),
                Gas = def.gas != 0
            };

        internal cruor_material_def ToNative(Scratch scratch)
        {
            cruor_material_def def = Native.cruor_material_def_default();
            def.name = scratch.Text(Name);
            def.preset = scratch.Text(Preset);
            def.density = Density;
            def.viscosity = Viscosity;
            def.surface_tension = SurfaceTension;
            Put(ref def.rest_viscosity, RestViscosity);
            Put(ref def.thinning_time, ThinningTime);
            Put(ref def.thinning_a, ThinningA);
            Put(ref def.thinning_n, ThinningN);
            Put(ref def.shape_constraint, ShapeConstraint);
            Put(ref def.clotting_time, ClottingTime);
            def.gas = Flag(Gas);
            return def;
        }
    }

    /// <summary>How two liquids meet.</summary>
    public sealed unsafe class InterfaceDefinition
    {
        public string First, Second;
        public double? Tension;       // N/m
        public double? ContactAngle;  // rad, through First
        public bool Miscible;

        internal cruor_interface_def ToNative(Scratch scratch)
        {
            cruor_interface_def def = Native.cruor_interface_def_default();
            def.first = scratch.Text(First);
            def.second = scratch.Text(Second);
            Put(ref def.tension, Tension);
            Put(ref def.contact_angle, ContactAngle);
            def.miscible = Flag(Miscible);
            return def;
        }
    }

    /// <summary>A body of liquid: the part of its shape that no solid or liquid takes.</summary>
    public sealed unsafe class FluidDefinition
    {
        public string Material;
        public Shape Shape;
        public Vector3? Velocity;
        public double? Volume;  // m3, to fill only so much
        public bool FromTop;

        internal cruor_fluid_def ToNative(Scratch scratch)
        {
            cruor_fluid_def def = Native.cruor_fluid_def_default();
            def.material = scratch.Text(Material);
            def.shape = Shape.ToNative(Shape, scratch);
            scratch.PutPoint(ref def.velocity, Velocity);
            Put(ref def.volume, Volume);
            def.from_top = Flag(FromTop);
            return def;
        }
    }

    /// <summary>A wound or a cannula: Position or Path, and FlowRate, Pressure or Vessel.</summary>
    public sealed unsafe class SourceDefinition
    {
        public string Name, Material;
        public string On;  // the solid, tool or tissue that it snaps to and follows
        public Vessel Vessel;
        public Vector3? Position, Direction;
        public IReadOnlyList<Vector3> Path;
        public double? Diameter;
        public double? FlowRate;        // m3/s
        public double? Pressure;        // Pa
        public double? Resistance;      // Pa s/m3
        public double? PulseAmplitude;  // 0 to 1
        public double? PulseRate;       // Hz
        public double? Start, Stop;     // s of the world's time
        public double? Activation;      // 0 to 1

        internal cruor_source_def ToNative(Scratch scratch)
        {
            cruor_source_def def = Native.cruor_source_def_default();
            def.name = scratch.Text(Name);
            def.material = scratch.Text(Material);
            def.on = scratch.Text(On);
            def.vessel = Vessel;
            scratch.PutPoint(ref def.position, Position);
            scratch.PutVector(ref def.direction, Direction);
            def.path = scratch.Points(Path);
            def.path_count = Count(Path);
            scratch.PutLength(ref def.diameter, Diameter);
            Put(ref def.flow_rate, FlowRate);
            Put(ref def.pressure, Pressure);
            Put(ref def.resistance, Resistance);
            Put(ref def.pulse_amplitude, PulseAmplitude);
            Put(ref def.pulse_rate, PulseRate);
            Put(ref def.start, Start);
            Put(ref def.stop, Stop);
            Put(ref def.activation, Activation);
            return def;
        }
    }

    public sealed unsafe class DrainDefinition
    {
        public string Name;
        public Shape Shape;

        internal cruor_drain_def ToNative(Scratch scratch)
        {
            cruor_drain_def def = Native.cruor_drain_def_default();
            def.name = scratch.Text(Name);
            def.shape = Shape.ToNative(Shape, scratch);
            return def;
        }
    }
}
