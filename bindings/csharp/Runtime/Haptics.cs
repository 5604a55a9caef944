using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    /// <summary>
    /// Carries the force on one solid to one other thread. It may outlive its world.
    /// </summary>
    public sealed class Haptics : IDisposable
    {
        readonly HapticsHandle handle;
        readonly Coordinates axes;

        internal Haptics(HapticsHandle handle, Coordinates axes)
        {
            this.handle = handle;
            this.axes = axes;
        }

        /// <summary>
        /// What the device should show at its newest pose, with the pivot's velocity and the spin
        /// in rad/s. It never waits or allocates, and unusable input gives a wrench of zero.
        /// </summary>
        public unsafe Wrench Query(
            Vector3 position, Quaternion rotation, Vector3 velocity,
            Vector3 spin = default(Vector3))
        {
            cruor_pose pose = axes.PoseIn(position, rotation);
            Native.cruor_haptics_query(
                handle, &pose, axes.PointIn(velocity), axes.AxialIn(spin), out cruor_wrench wrench);
            return axes.WrenchOut(wrench);
        }

        public void Dispose() => handle.Dispose();
    }
}
