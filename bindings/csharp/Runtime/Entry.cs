using System;

#pragma warning disable 649  // Only the library makes handles.

namespace Cruor
{
    /// <summary>
    /// One entry of one world, for as long as that entry lasts. The default is none.
    /// </summary>
    public struct Entry : IEquatable<Entry>
    {
        readonly ulong handle;

        public bool Equals(Entry other) => handle == other.handle;
        public override bool Equals(object other) => other is Entry && Equals((Entry)other);
        public override int GetHashCode() => handle.GetHashCode();
        public static bool operator ==(Entry a, Entry b) => a.Equals(b);
        public static bool operator !=(Entry a, Entry b) => !a.Equals(b);
    }
}
