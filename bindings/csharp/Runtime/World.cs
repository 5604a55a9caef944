using System;
using System.Collections.Generic;

namespace Cruor
{
    /// <summary>
    /// One simulation, which takes one call at a time. A call that fails throws CruorException.
    /// JSON and edits are in the scene file's own axes and units, whatever the Coordinates.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        delegate Status Maker(Scratch scratch, cruor_execution* execution, out WorldHandle made);

        readonly WorldHandle handle;
        readonly Coordinates axes;

        World(WorldOptions options, Maker make)
        {
            options = options ?? new WorldOptions();
            axes = options.Coordinates ?? throw new ArgumentException("Coordinates is null");
            var callbacks = new Callbacks(options);
            try
            {
                using (Scratch scratch = Scratch.For(axes))
                {
                    cruor_execution execution = Native.cruor_execution_default();
                    execution.backend = options.Backend;
                    execution.threads = options.Threads;
                    execution.instruction_set = scratch.Text(options.InstructionSet);
                    callbacks.Attach(ref execution);
                    CruorException.Check(
                        make(scratch, &execution, out handle), callbacks.TakeFailure());
                }
            }
            catch
            {
                callbacks.Dispose();
                throw;
            }
            handle.Callbacks = callbacks;
        }

        public static string Version => Scratch.Read(Native.cruor_version());

        public static World Create(WorldDefinition definition, WorldOptions options = null) =>
            new World(options, (Scratch s, cruor_execution* execution, out WorldHandle made) =>
            {
                cruor_world_def def = definition.ToNative(s);
                return Native.cruor_world_create(&def, execution, out made);
            });

        /// <summary>Each of the edits has the form PATH=VALUE.</summary>
        public static World Load(
            string sceneFile, WorldOptions options = null, IReadOnlyList<string> edits = null) =>
            new World(options, (Scratch s, cruor_execution* execution, out WorldHandle made) =>
                Native.cruor_world_load(
                    s.Text(sceneFile), s.Texts(edits), Scratch.Count(edits), execution, out made));

        public static World Parse(
            string json, WorldOptions options = null, IReadOnlyList<string> edits = null,
            SceneFiles files = null) =>
            new World(options, (Scratch s, cruor_execution* execution, out WorldHandle made) =>
            {
                cruor_files named = SceneFiles.ToNative(files, s);
                return Native.cruor_world_parse(
                    s.Text(json), &named, s.Texts(edits), Scratch.Count(edits), execution,
                    out made);
            });

        public static World Resume(
            Snapshot snapshot, WorldOptions options = null, IReadOnlyList<string> edits = null) =>
            new World(options, (Scratch s, cruor_execution* execution, out WorldHandle made) =>
                Native.cruor_world_resume(
                    snapshot.Handle, s.Texts(edits), Scratch.Count(edits), execution, out made));

        /// <summary>Cancels a begun step, and waits for it.</summary>
        public void Dispose() => handle.Dispose();

        void Check(Status status)
        {
            if (status != Status.Ok) CruorException.Check(status, handle.Callbacks.TakeFailure());
        }

        static StepProgress ProgressOf(cruor_progress progress) => new StepProgress
        {
            Time = progress.time,
            Simulated = progress.simulated,
            WallSeconds = progress.wall_seconds,
            Complete = progress.complete != 0
        };

        /// <summary>
        /// With a budget, in seconds of wall time, it may stop early at a valid state.
        /// </summary>
        public StepProgress Step(double seconds, double? budget = null)
        {
            Check(Native.cruor_world_step_within(
                handle, seconds, budget ?? Native.Unset, out var progress));
            return ProgressOf(progress);
        }

        /// <summary>Goes on to the scene's next frame, exactly as the command line does.</summary>
        public void StepFrame() => Check(Native.cruor_world_step_frame(handle));

        public void RunTo(double time) => Check(Native.cruor_world_run_to(handle, time));

        /// <summary>Until FetchStep, entries can be looked up, and all else is Busy.</summary>
        public void BeginStep(double seconds, double? budget = null) =>
            Check(Native.cruor_world_begin_step(handle, seconds, budget ?? Native.Unset));

        public bool PollStep()
        {
            Check(Native.cruor_world_poll_step(handle, out byte done));
            return done != 0;
        }

        public void CancelStep() => Check(Native.cruor_world_cancel_step(handle));

        public StepProgress FetchStep()
        {
            Check(Native.cruor_world_fetch_step(handle, out var progress));
            return ProgressOf(progress);
        }

        public Snapshot TakeSnapshot()
        {
            Check(Native.cruor_snapshot_take(handle, out SnapshotHandle taken));
            return new Snapshot(taken);
        }

        /// <summary>Entries and haptic channels go on under their names.</summary>
        public void Restore(Snapshot snapshot, IReadOnlyList<string> edits = null)
        {
            using (Scratch s = Scratch.For(axes))
                Check(Native.cruor_world_restore(
                    handle, snapshot.Handle, s.Texts(edits), Scratch.Count(edits)));
        }

        /// <summary>The limit is in N, after the gain.</summary>
        public Haptics OpenHaptics(Entry solid, double? gain = null, double? forceLimit = null)
        {
            cruor_haptic_options options = Native.cruor_haptic_options_default();
            Scratch.Put(ref options.gain, gain);
            Scratch.Put(ref options.force_limit, forceLimit);
            Check(Native.cruor_haptics_open(handle, solid, &options, out HapticsHandle opened));
            return new Haptics(opened, axes);
        }
    }
}
