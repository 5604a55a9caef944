// What test_csharp.py runs: a check by its name, or a command that prints what it compares.

using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Cruor;

static class Program
{
    static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "layout": PrintLayout(); break;
            case "run": Run(arguments[1], arguments.Skip(2).ToArray()); break;
            case "read":
                using (World world = World.Load(arguments[1])) Console.Write(world.ReadScene());
                break;
            case "built":
                using (World world = EveryField.Build()) Console.Write(world.ReadScene());
                break;
            default: typeof(Checks).GetMethod(arguments[0]).Invoke(null, null); break;
        }
    }

    /// <summary>As run_scene.c does.</summary>
    static void Run(string scene, string[] edits)
    {
        using (World world = World.Load(scene, new WorldOptions { Threads = 1 }, edits))
        {
            TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
            while (world.Info.Time < world.Info.Duration) world.StepFrame();
            double seconds = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
            Console.WriteLine(FormattableString.Invariant($"{world.ReadHash():x16} {seconds}"));
        }
    }

    static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? typeof(int) : type);

    /// <summary>What the binding takes for granted, as expressions for a C compiler.</summary>
    static void PrintLayout()
    {
        foreach (Type type in typeof(World).Assembly.GetTypes().Where(
                     t => t.Name.StartsWith("cruor_")))
        {
            Console.WriteLine($"sizeof({type.Name}) == {SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields())
            {
                string member = $"(({type.Name}*)0)->{field.Name}";
                bool isReal = field.FieldType == typeof(double) || field.FieldType == typeof(float);
                Console.WriteLine(
                    $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                Console.WriteLine($"sizeof({member}) == {SizeOf(field.FieldType)}");
                Console.WriteLine(
                    $"_Generic({member}, double: 1, float: 1, default: 0) == {(isReal ? 1 : 0)}");
            }
        }
        PrintConstants<Status>("");
        PrintConstants<Kind>("KIND_");
        PrintConstants<Vessel>("VESSEL_");
        PrintConstants<ToolKind>("TOOL_");
        PrintConstants<ProbeKind>("PROBE_");
        PrintConstants<Solver>("SOLVER_");
        PrintConstants<Backend>("BACKEND_");
        PrintConstants<Severity>("LOG_");
        PrintConstants<ShapeKind>("SHAPE_");
        Marshal.PrelinkAll(typeof(Native));
    }

    static void PrintConstants<T>(string prefix)
    {
        foreach (T value in Enum.GetValues(typeof(T)))
        {
            string words = string.Concat(
                value.ToString().Select(c => char.IsUpper(c) ? "_" + c : c.ToString()));
            string name = prefix + words.Substring(1).ToUpperInvariant();
            Console.WriteLine($"CRUOR_{name} == {Convert.ToInt32(value)}");
        }
    }
}
