namespace Cruor
{
    public enum Status { Ok, BadInput, BadHandle, Busy, Unstable, OutOfMemory, Failed }

    /// <summary>Wherever a solid is asked for, a tool or a tissue will do.</summary>
    public enum Kind { Material, Solid, Tool, Tissue, Source, Drain, Probe, Camera, Light }

    public enum Vessel { None, Artery, Vein, Capillary }

    public enum ToolKind { Probe, Suction, Irrigation, Cautery, Scalpel, Aspirator }

    public enum ProbeKind { Pressure, Level, Volume }

    public enum Solver { Pcisph, Dfsph }

    public enum Backend { Cpu, Plain, Cuda }

    public enum Severity { Warning, Error }

    enum ShapeKind { None, Box, Sphere, Cylinder, Capsule, Plane, Mesh }
}
