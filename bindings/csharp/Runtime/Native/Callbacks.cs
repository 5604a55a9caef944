using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cruor
{
    /// <summary>Takes the library's calls to one world's logger and job system.</summary>
    sealed unsafe class Callbacks : IDisposable
    {
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void Job(IntPtr context, int part);
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void ForCall(IntPtr user, int parts, IntPtr job, IntPtr context);
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void StartCall(IntPtr user, IntPtr job, IntPtr context);
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void LogCall(IntPtr user, Severity severity, byte* message);

        /// <summary>
        /// The library's newest job. Its delegate is made again only if it changes.
        /// </summary>
        sealed class Work
        {
            IntPtr address;
            public Job Run;
            public IntPtr Context;

            public void Take(IntPtr job, IntPtr context)
            {
                if (job != address) Run = Marshal.GetDelegateForFunctionPointer<Job>(job);
                address = job;
                Context = context;
            }
        }

        // Ahead-of-time compilers can hand only static methods to native code.
        static readonly ForCall onFor = OnFor;
        static readonly StartCall onStart = OnStart;
        static readonly LogCall onLog = OnLog;

        readonly Action<Severity, string> log;
        readonly Action<int, Action<int>> parallelFor;
        readonly Action<Action> start;
        readonly Work batch = new Work(), step = new Work();
        readonly Action<int> runPart;
        readonly Action runStep;
        GCHandle self;
        Exception failure;

        public Callbacks(WorldOptions options)
        {
            log = options.Log;
            parallelFor = options.ParallelFor;
            start = options.Start;
            runPart = part => batch.Run(batch.Context, part);
            runStep = () =>
            {
                IntPtr context = Interlocked.Exchange(ref step.Context, IntPtr.Zero);
                if (context != IntPtr.Zero) step.Run(context, 0);
            };
            self = GCHandle.Alloc(this);
        }

        public void Dispose() => self.Free();

        public void Attach(ref cruor_execution execution)
        {
            execution.user = GCHandle.ToIntPtr(self);
            if (log != null) execution.log = Marshal.GetFunctionPointerForDelegate(onLog);
            if (start != null) execution.start = Marshal.GetFunctionPointerForDelegate(onStart);
            if (parallelFor != null)
                execution.parallel_for = Marshal.GetFunctionPointerForDelegate(onFor);
        }

        /// <summary>What the job system last threw, which must not unwind through C.</summary>
        public Exception TakeFailure() => Interlocked.Exchange(ref failure, null);

        static Callbacks Of(IntPtr user) => (Callbacks)GCHandle.FromIntPtr(user).Target;

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(ForCall))]
#endif
        static void OnFor(IntPtr user, int parts, IntPtr job, IntPtr context)
        {
            Callbacks own = Of(user);
            own.batch.Take(job, context);
            try { own.parallelFor(parts, own.runPart); }
            catch (Exception thrown) { own.failure = thrown; }
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(StartCall))]
#endif
        static void OnStart(IntPtr user, IntPtr job, IntPtr context)
        {
            Callbacks own = Of(user);
            own.step.Take(job, context);
            try { own.start(own.runStep); }
            catch (Exception thrown)
            {
                // Fetching the step would otherwise wait for ever.
                own.Tell(
                    Severity.Warning, "the step runs at once, as Start threw: " + thrown.Message);
                own.runStep();
            }
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(LogCall))]
#endif
        static void OnLog(IntPtr user, Severity severity, byte* message) =>
            Of(user).Tell(severity, Scratch.Read(message));

        void Tell(Severity severity, string message)
        {
            try { log?.Invoke(severity, message); }
            catch (Exception) { /* There is nowhere left to say so. */ }
        }
    }
}
