using System;
using System.Runtime.InteropServices;

namespace Cruor
{
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Puts off a handle's release while memory that it owns is being read.</summary>
    struct Hold : IDisposable
    {
        readonly Handle held;

        public Hold(Handle handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            held = handle;
        }

        public void Dispose() => held.DangerousRelease();
    }

    sealed class WorldHandle : Handle
    {
        /// <summary>Keeps the callbacks alive for as long as the library may call them.</summary>
        public Callbacks Callbacks;

        protected override bool ReleaseHandle()
        {
            if (Native.cruor_world_destroy(handle) != Status.Ok) return false;
            Callbacks?.Dispose();
            return true;
        }
    }

    sealed class SnapshotHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.cruor_snapshot_destroy(handle);
            return true;
        }
    }

    sealed class HapticsHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.cruor_haptics_close(handle);
            return true;
        }
    }
}
