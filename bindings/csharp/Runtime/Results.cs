// What a world tells its host: see readings.h. A length is in the host's unit, unless SI is said.

using System;
using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    public struct StepProgress
    {
        public double Time, Simulated, WallSeconds;  // s
        public bool Complete;  // false if its budget ran out, or it was cancelled
    }

    public struct WorldInfo
    {
        public double Time, Duration;  // s
        public double FrameRate;       // Hz
        public double Spacing;
        public Vector3 Gravity;
        public int Threads;
    }

    public struct Statistics
    {
        public ulong Steps, ParticleSteps, Particles;
        public ulong Memory;  // bytes
        public double MeanPressureIterations, MeanCompression;
    }

    public struct Wrench
    {
        public Vector3 Force;   // N
        public Vector3 Torque;  // N m, about the pivot
    }

    /// <summary>
    /// In particles: Initial + Emitted = Present + Suctioned + Drained + Escaped.
    /// </summary>
    public struct LedgerRow
    {
        public Entry Material;
        public ulong Initial, Emitted, Present, Suctioned, Drained, Escaped;
    }

    public struct Reading
    {
        public Entry Entry;
        public double Volume;  // m3 so far: emitted, drained, sucked up or aspirated
        public double Value;   // a probe's, in SI: Pa, m or m3
        public Wrench Liquid;  // the mean since the last readings
        public Wrench Tissue;  // now
    }

    public struct BreakMargin
    {
        public double Margin, Uncertainty;  // the margin is positive if the agent covers the break
    }

    public sealed class EyeReading
    {
        public double Pressure, MeanShear, PeakShear;  // Pa
        public double Fill, RetinaShare, WallShare;    // 0 to 1
        public double Arc;                             // rad
        public double PocketVolume;                    // m3
        public double PocketDepth;
        public Vector3 Axis;
        public int Bubbles;
        public bool Resolved;
        public readonly List<BreakMargin> Breaks = new List<BreakMargin>();
        public readonly List<double> VentVolumes = new List<double>();  // m3
    }

    public sealed class Readings
    {
        /// <summary>One for each solid, tool, tissue, source, drain and probe.</summary>
        public readonly List<Reading> Entries = new List<Reading>();

        /// <summary>Null if there is none.</summary>
        public EyeReading Eye;

        public Reading this[Entry entry]
        {
            get
            {
                foreach (Reading reading in Entries)
                    if (reading.Entry == entry) return reading;
                throw new ArgumentException("these readings have none for that entry");
            }
        }
    }

    public struct RegionVolumes
    {
        public double Initial, Left, Removed, Lost;  // m3
    }

    public sealed class TissueReading
    {
        public Entry Tissue;
        public int Elements;
        public double ElementSize;
        public double CutArea;  // m2
        public readonly List<RegionVolumes> Regions = new List<RegionVolumes>();
    }

    public sealed class Operation
    {
        public double BloodLost, TumourInitial, TumourLeft, HealthyRemoved;  // m3
        public double Bleeding;           // m3/s
        public double TimeToHaemostasis;  // s; NaN while it bleeds
        public readonly List<TissueReading> Tissues = new List<TissueReading>();
    }

    public struct LiquidParticle
    {
        public Vector3 Position, Velocity;
        public float Pressure;             // Pa
        public float Viscosity;            // Pa s
        public float Concentration, Clot;  // 0 to 1
        public float Temperature;          // K
        public uint Id;
        public Entry Material;
    }

    /// <summary>The closed surface of one liquid, or of several that mix.</summary>
    public sealed class Surface
    {
        public readonly List<Entry> Materials = new List<Entry>();
        public Vector3 Origin;
        public readonly List<Vector3> Positions = new List<Vector3>();  // from the origin
        public readonly List<Vector3> Normals = new List<Vector3>();
        public readonly List<int> Triangles = new List<int>();

        // These are empty without attributes.
        public readonly List<Vector3> Velocities = new List<Vector3>();
        public readonly List<float> Thickness = new List<float>();
        public readonly List<float> Concentration = new List<float>();  // of the first material
        public readonly List<float> Clot = new List<float>();
    }

    public struct Stain
    {
        public Entry Solid;
        public Vector3 Position, Normal;  // on the solid as it was defined
        public float Radius, Weight;
        public Vector3 OpticalDepth;  // for red, green and blue
    }

    public struct Burn
    {
        public Entry Solid;
        public Vector3 Position;  // on the solid as it was defined
        public float Radius;
        public float Degree;  // up to 0.5 it blanches, and from there to 1 it chars
    }

    public struct VertexTag
    {
        public byte Region;  // 0 for the tissue's own, and k + 1 for its region k
        public bool Cut;
    }

    public sealed class VesselRun
    {
        public int Vessel;
        public readonly List<Vector3> Path = new List<Vector3>();
    }

    public sealed class SolidMesh
    {
        public ulong Version;  // changes with a deformable solid's Triangles, Rest and Tags
        public readonly List<Vector3> Vertices = new List<Vector3>();
        public readonly List<Vector3> Rest = new List<Vector3>();
        public readonly List<int> Triangles = new List<int>();
        public readonly List<VertexTag> Tags = new List<VertexTag>();
        public readonly List<VesselRun> Vessels = new List<VesselRun>();
    }

    /// <summary>Rows run from the top. Depth and Mask are empty unless the camera asks.</summary>
    public sealed class Picture
    {
        public Entry Camera;
        public int Width, Height;
        public byte[] Rgb = new byte[0];
        public readonly List<float> Depth = new List<float>();
        public readonly List<ushort> Mask = new List<ushort>();  // indices into Objects
        public readonly List<Entry> Objects = new List<Entry>();
    }
}
