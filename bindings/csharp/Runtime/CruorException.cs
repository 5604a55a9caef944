using System;

namespace Cruor
{
    /// <summary>After BadInput, BadHandle or Busy, nothing has changed.</summary>
    public sealed class CruorException : Exception
    {
        unsafe CruorException(Status status, Exception cause)
            : base(Scratch.Read(Native.cruor_last_error()), cause)
        {
            Status = status;
        }

        public Status Status { get; }

        internal static void Check(Status status, Exception cause = null)
        {
            if (status != Status.Ok) throw new CruorException(status, cause);
        }
    }
}
