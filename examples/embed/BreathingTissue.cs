// A sheet of the host's own tissue rises and falls under a wound, in Unity's axes and centimetres.
//
//     mcs -unsafe -out:breathing.exe BreathingTissue.cs -recurse:'PACKAGE/Runtime/*.cs'
//     LD_LIBRARY_PATH=PREFIX/lib mono breathing.exe

using System;
using System.Collections.Generic;
using Cruor;

static class BreathingTissue
{
    const double Frame = 1.0 / 60;

    // A shallow funnel: its lowest point, and then four corners.
    static readonly int[] Triangles = { 0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1 };

    static void Breathe(Vector3[] vertices, double time)
    {
        float lift = (float)(0.2 * Math.Sin(Math.PI * time));
        vertices[0] = new Vector3(0, lift, 0);
        vertices[1] = new Vector3(-2, 1, -2);
        vertices[2] = new Vector3(-2, 1, 2);
        vertices[3] = new Vector3(2, 1, 2);
        vertices[4] = new Vector3(2, 1, -2);
    }

    static void Main()
    {
        var vertices = new Vector3[5];
        Breathe(vertices, 0);

        var definition = new WorldDefinition { Spacing = 0.1 };
        definition.Solids.Add(new SolidDefinition {
            Name = "tissue", Shape = Shape.Mesh(vertices, Triangles), Deformable = true });
        definition.Sources.Add(new SourceDefinition {
            Name = "vein", Vessel = Vessel.Vein, On = "tissue",
            Position = new Vector3(0, 0.5f, 0.8f)
        });

        var options = new WorldOptions { Coordinates = Coordinates.LeftHanded(0.01) };
        using (World world = World.Create(definition, options))
        {
            Entry tissue = world.Find(Kind.Solid, "tissue");
            var surfaces = new List<Surface>();
            var readings = new Readings();
            for (int frame = 1; frame <= 60; ++frame)
            {
                Breathe(vertices, frame * Frame);
                world.Deform(tissue, vertices, Frame);
                world.Step(Frame);
                world.ReadSurfaces(surfaces);
            }
            world.TakeReadings(readings);
            Console.WriteLine(FormattableString.Invariant(
                $"bled {1e6 * readings[world.Find(Kind.Source, "vein")].Volume:F3} mL"));
            Console.WriteLine(FormattableString.Invariant(
                $"the tissue bore {-1e3 * readings[tissue].Liquid.Force.y:F2} mN on average"));
            Console.WriteLine($"the blood has {surfaces[0].Triangles.Count / 3} triangles");
        }
    }
}
