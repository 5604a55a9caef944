using Cruor;

/// <summary>tests/capi/every_field.json, in left-handed millimetres.</summary>
static class EveryField
{
    static Vector3 V(float x, float y, float z) => new Vector3(x, y, z);

    public static World Build()
    {
        MaterialDefinition thick = MaterialDefinition.FromPreset("blood");
        thick.Name = "thick";
        thick.Density = 1100;
        thick.Viscosity = 0.005;
        thick.SurfaceTension = 0.05;
        thick.RestViscosity = 0.06;
        thick.ThinningTime = 2;
        thick.ThinningA = 1.5;
        thick.ThinningN = 0.3;
        thick.ClottingTime = 100;
        Shape pool = Shape.Box(V(-10, 0, -10), V(10, 10, 10));
        Vector3 tip = V(0, 30, 0);
        var definition = new WorldDefinition {
            Spacing = 2,
            Gravity = V(100, -9000, 0),
            AmbientPressure = 200,
            Duration = 2,
            FrameRate = 50,
            ClottingTimeScale = 3,
            Seed = 7,
            PeriodicZ = true,
            DomainMin = V(-100, -100, -100),
            DomainMax = V(100, 200, 100),
            Solver = Solver.Dfsph,
            DensityTolerance = 0.002,
            TimeStep = 0.001,
            Materials =
                { thick,
                  new MaterialDefinition { Name = "gel", Density = 900, ShapeConstraint = 0.5 } },
            Interfaces = { new InterfaceDefinition {
                First = "gel", Second = "thick", Tension = 0.02, ContactAngle = 1
            } },
            Solids = { new SolidDefinition {
                Name = "pot", Shape = Shape.Cylinder(V(0, 0, 0), V(0, 40, 0), 15),
                Pivot = V(0, 1, 0), ContactAngle = 1.25, Hollow = true, Slip = true
            } },
            Fluids = { new FluidDefinition {
                Material = "gel", Shape = pool, Velocity = V(10, 0, 0), Volume = 1e-6,
                FromTop = true
            } },
            Sources = { new SourceDefinition {
                Name = "cut", Material = "thick", On = "pot",
                Path = new[] { V(-4, 0, -10), V(4, 0, -10) }, Diameter = 1, Direction = V(0, 1, 0),
                Pressure = 1000, Resistance = 1e9, PulseAmplitude = 0.25, PulseRate = 2,
                Start = 0.001, Stop = 5, Activation = 0.5
            } },
            Tools =
                { new ToolDefinition {
                     Name = "sucker", Kind = ToolKind.Suction, Position = tip,
                     Direction = V(1, -1, 0), Pivot = V(0, 35, 0), Diameter = 4, Length = 50,
                     Bore = 2, FlowRate = 1e-6, Vacuum = 3e4, ContactAngle = 0.75, Start = 1,
                     Stop = 2, Activation = 0.25
                 },
                  new ToolDefinition {
                      Name = "jet", Kind = ToolKind.Irrigation, Position = tip, Material = "thick",
                      FlowRate = 2e-7
                  },
                  new ToolDefinition {
                      Name = "bovie", Kind = ToolKind.Cautery, Position = tip, Power = 20,
                      Shape = Shape.Capsule(V(0, 31, 0), V(0, 50, 0), 1)
                  },
                  new ToolDefinition {
                      Name = "knife", Kind = ToolKind.Scalpel, Position = tip, BladeLength = 5,
                      Edge = V(0, 0, -1)
                  },
                  new ToolDefinition {
                      Name = "cusa", Kind = ToolKind.Aspirator, Position = tip, RemovalRate = 2e-7
                  } },
            Drains = { new DrainDefinition {
                Name = "below", Shape = Shape.Plane(V(0, -10, 0), V(0, 1, 0))
            } },
            Probes =
                { new ProbeDefinition {
                     Name = "depth", Kind = ProbeKind.Level, Position = V(0, 0, 0)
                 },
                  new ProbeDefinition { Name = "pool", Kind = ProbeKind.Volume, Shape = pool } },
            Tissues = { new TissueDefinition {
                Name = "lump", Material = "thick", ElementSize = 3, Sags = true,
                Shape = Shape.Box(V(25, 0, -5), V(35, 10, 5)), YoungsModulus = 5000,
                PoissonsRatio = 0.4, Density = 1050, Tension = 100, TensionDirection = V(1, 0, 0),
                Perfusion = 0.01, Toughness = 150, ContactAngle = 0.5,
                Fixed = { Shape.Plane(V(0, 1, 0), V(0, 1, 0)) },
                Regions = { new RegionDefinition {
                    Name = "tumour", Shape = Shape.Sphere(V(30, 5, 0), 3), YoungsModulus = 9000,
                    Perfusion = 0.02, Tension = 50
                } },
                Vessels = { new VesselDefinition {
                    Path = new[] { V(26, 8, 0), V(34, 8, 0) }, Diameter = 1, Pressure = 1200
                } }
            } },
            Cameras = { new CameraDefinition {
                Name = "scope", On = "sucker", Position = V(0, 30, -10), Target = V(0, 0, 0),
                Up = V(1, 0, 0), Fov = 1, Aperture = 1, Exposure = 1, Width = 64, Height = 48,
                Supersampling = 1, Depth = true, Mask = true
            } }
        };
        return World.Create(
            definition, new WorldOptions { Coordinates = Coordinates.LeftHanded(0.001) });
    }
}
