using System;
using System.Collections.Generic;

namespace Cruor
{
    /// <summary>How a world runs, and how it speaks to its host.</summary>
    public sealed class WorldOptions
    {
        public Coordinates Coordinates = Coordinates.LeftHanded();
        public Backend Backend;

        /// <summary>
        /// With ParallelFor, how many jobs it runs at once. Else 0 is one a core.
        /// </summary>
        public int Threads;

        public string InstructionSet;

        /// <summary>Hears warnings on the thread that steps, and errors on the caller's.</summary>
        public Action<Severity, string> Log;

        /// <summary>
        /// In place of Cruor's threads. Given a count and a job, it calls the job once for each
        /// number below the count, on any threads, and returns when all are done.
        /// </summary>
        public Action<int, Action<int>> ParallelFor;

        /// <summary>
        /// In place of a new thread for each begun step: it has the job run once.
        /// </summary>
        public Action<Action> Start;
    }

    /// <summary>Where the files are that some JSON text names.</summary>
    public sealed class SceneFiles
    {
        public string Directory;

        /// <summary>Shapes from Shape.Mesh, which a "file" may name in place of a file.</summary>
        public readonly Dictionary<string, Shape> Meshes = new Dictionary<string, Shape>();

        internal static unsafe cruor_files ToNative(SceneFiles files, Scratch scratch)
        {
            cruor_files native = Native.cruor_files_default();
            if (files == null) return native;
            var meshes = new List<KeyValuePair<string, Shape>>(files.Meshes);
            native.directory = scratch.Text(files.Directory);
            native.meshes = (cruor_named_mesh*)scratch.Array(
                meshes, (named, s) => new cruor_named_mesh {
                    name = s.Text(named.Key), mesh = Shape.ToNative(named.Value, s).mesh
                });
            native.mesh_count = Scratch.Count(meshes);
            return native;
        }
    }

    /// <summary>What is null keeps its default.</summary>
    public sealed class SurfaceOptions
    {
        /// <summary>In spacings, from 0.125 to 1.</summary>
        public double? CubeSize;

        public int? Subdivision;
        public bool Anisotropic = true;

        /// <summary>Whether vertices have velocity, thickness, concentration and clot.</summary>
        public bool Attributes = true;

        internal cruor_surface_options ToNative()
        {
            cruor_surface_options native = Native.cruor_surface_options_default();
            Scratch.Put(ref native.cube_size, CubeSize);
            native.subdivision = Subdivision ?? native.subdivision;
            native.anisotropic = Scratch.Flag(Anisotropic);
            native.attributes = Scratch.Flag(Attributes);
            return native;
        }
    }
}
