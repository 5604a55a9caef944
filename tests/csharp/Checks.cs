using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Cruor;

/// <summary>Each public method is a test. Worlds are in left-handed millimetres.</summary>
static class Checks
{
    const double Frame = 1.0 / 60;

    // It lies at positive z in the scene, and its pivot is off to one side.
    const string Dish = @"{'spacing': '2 mm',
        'solids': [{'name': 'dish', 'hollow': true, 'pivot': '-20 0 40 mm',
                    'shape': {'box': {'min': '-8 0 2 mm', 'max': '8 40 18 mm'}}}],
        'fluids': [{'material': 'blood',
                    'shape': {'box': {'min': '-8 0 2 mm', 'max': '8 8 18 mm'}}}],
        'tools': [{'name': 'rod', 'kind': 'probe', 'position': '0 3 10 mm'}]}";

    static World Open(WorldOptions options = null, params string[] edits)
    {
        options = options ?? new WorldOptions();
        options.Coordinates = Coordinates.LeftHanded(0.001);
        return World.Parse(Dish.Replace('\'', '"'), options, edits);
    }

    static Vector3 V(double x, double y, double z) => new Vector3((float)x, (float)y, (float)z);
    static Vector3 Plus(Vector3 a, double s, Vector3 b) =>
        V(a.x + s * b.x, a.y + s * b.y, a.z + s * b.z);
    static double Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    static Vector3 Cross(Vector3 a, Vector3 b) =>
        V(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

    static Vector3[] Sheet(double y) => new[] {
        V(-9, y, -19), V(-9, y, -1), V(9, y, -1), V(9, y, -19)
    };
    static readonly int[] Square = { 0, 1, 2, 0, 2, 3 };

    static void True(bool holds, string what)
    {
        if (!holds) throw new Exception("not so: " + what);
    }

    static void Near(double value, double expected, double tolerance) =>
        True(Math.Abs(value - expected) <= tolerance, $"{value} is {expected} within {tolerance}");

    static void Near(Vector3 a, Vector3 b, double tolerance)
    {
        Near(a.x, b.x, tolerance);
        Near(a.y, b.y, tolerance);
        Near(a.z, b.z, tolerance);
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception("nothing threw " + typeof(T).Name);
    }

    public static void PointsAndVelocitiesAreMirroredAndScaled()
    {
        using (World world = Open())
        {
            Near(world.GetPivot(world.Find(Kind.Solid, "dish")), V(-20, 0, -40), 1e-4);
            Near(world.Info.Gravity, V(0, -9810, 0), 0.01);
            Near(
                world.Distance(world.Find(Kind.Solid, "dish"), V(0, 20, -3), out Vector3 normal), 1,
                1e-3);
            Near(normal, V(0, 0, -1), 1e-4);

            world.AddParticles("water", new[] { V(5, 30, -5) }, new[] { V(0, 0, -100) });
            world.SetGravity(V(0, 0, 0));
            world.Step(0.02);
            var particles = new List<LiquidParticle>();
            world.ReadParticles(particles);
            LiquidParticle drop = particles.Single(one => world.NameOf(one.Material) == "water");
            Near(drop.Position, V(5, 30, -7), 0.3);
            Near(drop.Velocity, V(0, 0, -100), 20);
            True(
                world.RemoveLiquid(Shape.Box(V(3, 28, -8), V(7, 32, -6))) == 1, "the box holds it");
        }
    }

    public static void ARotationTurnsAMeshAsTheHostWould()
    {
        using (World world = Open())
        {
            Entry rod = world.Find(Kind.Tool, "rod");
            var turn = new Quaternion(0.1f, 0.5f, -0.7f, 0.5f);
            Vector3 place = V(1, 30, -4), axis = V(turn.x, turn.y, turn.z);
            world.Teleport(rod, place, turn);
            var mesh = new SolidMesh();
            world.ReadMesh(rod, mesh);
            for (int k = 0; k < mesh.Vertices.Count; ++k)
            {
                Vector3 arm = Plus(mesh.Rest[k], -1, world.GetPivot(rod)),
                        across = Cross(axis, arm);
                Vector3 turned = Plus(Plus(arm, 2 * turn.w, across), 2, Cross(axis, across));
                Near(mesh.Vertices[k], Plus(place, 1, turned), 1e-3);
            }
            world.GetPose(rod, out Vector3 position, out Quaternion rotation);
            Near(position, place, 1e-4);
            Near(V(rotation.x, rotation.y, rotation.z), axis, 1e-5);
        }
    }

    public static void TorquesAndSpinsObeyTheHostsCrossProduct()
    {
        using (World world = Open())
        using (Haptics haptics = world.OpenHaptics(world.Find(Kind.Tool, "rod")))
        {
            world.Step(0.2);
            var readings = new Readings();
            world.TakeReadings(readings);
            Wrench borne = readings[world.Find(Kind.Solid, "dish")].Liquid;
            Near(borne.Force.y, -0.0207, 0.002);
            Near(borne.Torque, Cross(V(0.02, 0, 0.03), borne.Force), 3e-5);

            Vector3 tip = V(0, 3, -10), still = V(0, 0, 0), along = V(30, 40, 50);
            Wrench rest = haptics.Query(tip, Quaternion.identity, still);
            Wrench moved = haptics.Query(tip, Quaternion.identity, along, along);
            foreach (Vector3 drag in new[] {
                         Plus(moved.Force, -1, rest.Force), Plus(moved.Torque, -1, rest.Torque)
                     })
                Near(Dot(drag, along) / Math.Sqrt(Dot(drag, drag) * Dot(along, along)), -1, 1e-3);
        }
    }

    public static void TrianglesFaceOutwardsInTheHostsAxes()
    {
        using (World world = Open())
        {
            var surfaces = new List<Surface>();
            world.ReadSurfaces(surfaces);
            Surface blood = surfaces.Single();
            double volume = 0, agreement = 0;
            for (int k = 0; k < blood.Triangles.Count; k += 3)
            {
                Vector3[] at =
                    blood.Triangles.GetRange(k, 3).Select(i => blood.Positions[i]).ToArray();
                Vector3 facing = Cross(Plus(at[1], -1, at[0]), Plus(at[2], -1, at[0]));
                volume += Dot(at[0], facing) / 6;
                agreement += Math.Sign(Dot(facing, blood.Normals[blood.Triangles[k]]));
            }
            Near(volume, 2000, 300);
            True(agreement > 0.3 * blood.Triangles.Count, "normals agree with the winding");
            Near(blood.Origin.z + blood.Positions.Average(one => one.z), -10, 0.5);
            True(blood.Clot.Count == blood.Positions.Count, "each vertex has a clot fraction");

            // A mesh that faces up for the host still does when it comes back.
            world.Add(new SolidDefinition {
                Name = "sheet", Shape = Shape.Mesh(Sheet(20), Square), Deformable = true
            });
            var mesh = new SolidMesh();
            world.ReadMesh(world.Find(Kind.Solid, "sheet"), mesh);
            Vector3[] corner = mesh.Triangles.Take(3).Select(i => mesh.Vertices[i]).ToArray();
            True(
                Cross(Plus(corner[1], -1, corner[0]), Plus(corner[2], -1, corner[0])).y > 0,
                "it faces up");
        }
    }

    public static void EntriesAreAddedAndDrivenWhileItRuns()
    {
        using (World world = Open())
        {
            world.RunTo(0.02);
            var files = new SceneFiles { Meshes = { ["roof"] = Shape.Mesh(Sheet(35), Square) } };
            const string lid = "{'solids': [{'name': 'lid', 'shape': {'mesh': {'file': 'roof'}}}]}";
            world.AddJson(lid.Replace('\'', '"'), files);
            var solids = new List<Entry>();
            world.List(Kind.Solid, solids);
            Near(world.GetPivot(solids[1]), V(0, 35, -10), 1e-4);

            Entry oil = world.Add(MaterialDefinition.FromPreset("heavy_oil"));
            MaterialDefinition values = world.GetMaterial(oil);
            values.Viscosity *= 2;
            world.SetMaterial(oil, values);
            Near(world.GetMaterial(oil).Viscosity, 2.8, 1e-12);
            world.SetInterface(new InterfaceDefinition {
                First = "heavy_oil", Second = "blood", Tension = 0.0123
            });
            Shape cube = Shape.Box(V(3, 20, -7), V(7, 24, -3));
            int poured =
                world.AddFluid(new FluidDefinition { Material = "heavy_oil", Shape = cube });
            Entry gauge = world.Add(
                new ProbeDefinition { Name = "all", Kind = ProbeKind.Volume, Shape = cube });
            var readings = new Readings();
            world.TakeReadings(readings);
            Near(readings[gauge].Value, poured * 8e-9, 1e-12);
            world.Add(new DrainDefinition { Name = "gutter", Shape = cube });

            Vector3 high = V(-4, 30, -14);
            world.SetPressure(
                world.Add(
                    new SourceDefinition { Name = "v", Vessel = Vessel.Vein, Position = high }),
                1234);
            world.SetPower(
                world.Add(new ToolDefinition {
                    Name = "bovie", Kind = ToolKind.Cautery, Position = high, Power = 1
                }),
                23.5);
            world.Set("frame_rate=25");
            world.StepFrame();
            var ledger = new List<LedgerRow>();
            world.ReadLedger(ledger);
            True(
                poured == 8 && ledger.Single(row => row.Material == oil).Drained == 8,
                "it drained");
            Near(world.Info.Time, 0.04, 1e-12);
            True(
                new[] { "0.0123", "1234", "23.5" }.All(world.ReadScene().Contains), "all were set");
        }
    }

    public static void ErrorsAreExceptionsAndGoToTheLogger()
    {
        var heard = new List<string>();
        World world = Open(new WorldOptions {
            Log =
                (severity, message) =>
            {
                heard.Add(message);
                throw new Exception();
            }
        });
        Entry rod = world.Find(Kind.Tool, "rod");
        Entry ball = world.Add(
            new SolidDefinition { Name = "größer", Shape = Shape.Sphere(V(5, 30, -5), 2) });
        True(world.NameOf(ball) == "größer" && world.KindOf(ball) == Kind.Solid, "names are UTF-8");
        world.Remove(ball);
        ulong hash = world.ReadHash();

        True(
            Throws<CruorException>(() => world.Remove(ball)).Status == Status.BadHandle,
            "it is stale");
        var error = Throws<CruorException>(
            () => world.Move(rod, V(double.NaN, 0, 0), Quaternion.identity, Frame));
        True(
            error.Status == Status.BadInput && heard.Last() == error.Message,
            "the logger heard it");
        Throws<CruorException>(
            () => world.Add(new SolidDefinition {
                Name = "bad", Shape = Shape.Mesh(Sheet(20), new[] { 0, 1, -2 })
            }));
        Throws<ArgumentException>(() => world.Remesh(rod, Sheet(20), new[] { 0, 1 }));
        Throws<ArgumentException>(() => world.AddParticles("blood", Sheet(20), new Vector3[1]));
        True(world.ReadHash() == hash, "nothing changed");

        world.BeginStep(1e6);
        True(Throws<CruorException>(() => world.ReadHash()).Status == Status.Busy, "it is busy");
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Step(Frame));
    }

    public static void TheHostsJobsAndASnapshotGiveTheSameBits()
    {
        bool isBroken = false;
        var options = new WorldOptions
        {
            Threads = 2,
            Start = step => Task.Run(step),
            ParallelFor = (parts, job) =>
            {
                if (isBroken) throw new InvalidOperationException();
                Parallel.For(0, parts, job);
            }
        };
        string file = Path.GetTempFileName();
        using (World ours = Open(null, "spacing=0.8mm"))
        using (Snapshot snapshot = ours.TakeSnapshot())
        {
            snapshot.Save(file);
            ours.Step(0.002);
            using (World theirs = World.Resume(Snapshot.Load(file), options))
            {
                File.Delete(file);
                GC.Collect();
                GC.WaitForPendingFinalizers();
                theirs.BeginStep(0.002);
                True(
                    theirs.FetchStep().Complete && theirs.ReadHash() == ours.ReadHash(),
                    "the same bits");
                theirs.Restore(Snapshot.Decode(snapshot.Encode()));
                True(!theirs.Step(1, 0).Complete && theirs.Info.Time < 0.002, "it went back");
                isBroken = true;
                Exception cause = Throws<CruorException>(() => theirs.Step(Frame)).InnerException;
                True(cause is InvalidOperationException, "the job system's exception is the cause");
            }
        }
    }

    public static void TissuesEyesAndPicturesAreRead()
    {
        using (World world = EveryField.Build())
        {
            var operation = new Operation();
            var mesh = new SolidMesh();
            world.ReadOperation(operation);
            world.ReadMesh(operation.Tissues.Single().Tissue, mesh);
            Near(operation.Tissues[0].Regions.Sum(region => region.Left), 1e-6, 5e-8);
            Near(mesh.Vessels.Single().Path[0].y, 8, 1);
            True(mesh.Tags.Count == mesh.Vertices.Count, "each vertex has a tag");
        }
        using (World world = Open(null, "tools=[]"))
        {
            var pictures = new List<Picture>();
            Entry camera = world.Add(new CameraDefinition {
                Name = "above", Width = 32, Height = 16, Supersampling = 1, Depth = true,
                Mask = true
            });
            world.Aim(camera, V(0, 38, -10), V(0, 0, -10), V(0, 0, 1));
            world.Render(pictures);
            Picture picture = pictures.Single();
            const int middle = 8 * 32 + 16;
            True(world.NameOf(picture.Objects[picture.Mask[middle]]) == "blood", "it shows blood");
            True(picture.Rgb[3 * middle] > picture.Rgb[3 * middle + 2], "which is red");
            Near(picture.Depth[middle], 30, 1.5);
        }
        const string eye = @"{'spacing': '2 mm', 'eye': {'fill': 0.8,
            'breaks': [{'name': 'b', 'clock': 12, 'distance': '18 mm'}]}}";
        using (World world = World.Parse(eye.Replace('\'', '"')))
        {
            var readings = new Readings();
            world.TakeReadings(readings);
            Near(readings.Eye.Fill, 0.8, 0.02);
            True(readings.Eye.Breaks.Single().Margin > 0, "oil covers a high break");
        }
    }

    public static void AFrameMakesNoGarbage()
    {
        var options = new WorldOptions {
            Threads = 2, ParallelFor =
                             (parts, job) =>
                         {
                             while (parts-- > 0) job(parts);
                         }
        };
        using (World world = Open(options))
        {
            Vector3[] vertices = Sheet(-1);
            Entry rod = world.Find(Kind.Tool, "rod");
            Entry sheet = world.Add(new SolidDefinition {
                Name = "sheet", Shape = Shape.Mesh(vertices, Square), Deformable = true
            });
            Entry tap = world.Add(new SourceDefinition {
                Name = "tap", Material = "blood", Position = V(4, 20, -6), FlowRate = 0
            });
            Haptics haptics = world.OpenHaptics(rod);
            var particles = new List<LiquidParticle>(1000);
            var surfaces = new List<Surface>();
            var ledger = new List<LedgerRow>();
            var readings = new Readings();
            var operation = new Operation();
            var mesh = new SolidMesh();
            var forces = new List<Vector3>();
            var burns = new List<Burn>();
            List<Stain> lasting = new List<Stain>(10000), film = new List<Stain>(10000);
            long before = 0;
            for (int frame = 0; frame < 10; ++frame)
            {
                if (frame == 3) before = GC.GetAllocatedBytesForCurrentThread();
                world.Move(rod, V(0.1 * frame, 3, -10), Quaternion.identity, Frame);
                world.SetActivation(tap, 0.5);
                world.Remesh(sheet, vertices, Square, vertices);
                world.Deform(sheet, vertices, Frame);
                world.Step(Frame / 2, 100);
                world.BeginStep(Frame / 2);
                haptics.Query(V(0, 3, -10), Quaternion.identity, V(1, 0, 0));
                world.FetchStep();
                world.ReadParticles(particles);
                world.ReadSurfaces(surfaces);
                world.ReadLedger(ledger);
                world.TakeReadings(readings);
                world.ReadOperation(operation);
                world.ReadMesh(sheet, mesh);
                world.ReadVertexForces(sheet, forces);
                world.ReadStains(lasting, film);
                world.ReadBurns(burns);
                if (readings[tap].Volume > 0 || ledger[0].Present != (ulong)particles.Count)
                    throw new Exception("the ledger differs");
            }
            Near(GC.GetAllocatedBytesForCurrentThread() - before, 0, 0);
            GC.KeepAlive(new byte[100000]);
            True(GC.GetAllocatedBytesForCurrentThread() > before, "garbage would be counted");
        }
    }
}
