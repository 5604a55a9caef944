using System;
using System.Runtime.InteropServices;

namespace Cruor
{
    /// <summary>
    /// All that a world needs to go on. Any number of threads may use it at once.
    /// </summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        internal Snapshot(SnapshotHandle handle) { Handle = handle; }

        internal SnapshotHandle Handle { get; }

        public static Snapshot Load(string file)
        {
            using (Scratch s = Scratch.For(null))
            {
                CruorException.Check(
                    Native.cruor_snapshot_load(s.Text(file), out SnapshotHandle loaded));
                return new Snapshot(loaded);
            }
        }

        public static Snapshot Decode(byte[] bytes)
        {
            fixed (byte* first = bytes)
            {
                CruorException.Check(Native.cruor_snapshot_decode(
                    first, Scratch.Count(bytes), out SnapshotHandle decoded));
                return new Snapshot(decoded);
            }
        }

        /// <summary>The file is replaced in one step.</summary>
        public void Save(string file)
        {
            using (Scratch s = Scratch.For(null))
                CruorException.Check(Native.cruor_snapshot_save(Handle, s.Text(file)));
        }

        public byte[] Encode()
        {
            using (new Hold(Handle))
            {
                CruorException.Check(
                    Native.cruor_snapshot_encode(Handle, out void* held, out UIntPtr size));
                var bytes = new byte[(ulong)size];
                Marshal.Copy((IntPtr)held, bytes, 0, bytes.Length);
                return bytes;
            }
        }

        public void Dispose() => Handle.Dispose();
    }
}
