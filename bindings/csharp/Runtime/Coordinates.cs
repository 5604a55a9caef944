using System;
using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    /// <summary>
    /// The host's axes and unit of length. Every conversion to and from Cruor's, which are
    /// right-handed and in metres, is here. Both have y up, and a left-handed z is Cruor's -z.
    /// Lengths, positions, velocities and accelerations are in the host's unit; all else is SI.
    /// </summary>
    public sealed unsafe class Coordinates
    {
        readonly double metres, mirror;

        Coordinates(double metresPerUnit, double mirror)
        {
            if (!(metresPerUnit > 0) || double.IsInfinity(metresPerUnit))
                throw new ArgumentOutOfRangeException(nameof(metresPerUnit), "must be positive");
            metres = metresPerUnit;
            this.mirror = mirror;
        }

        /// <summary>Unity's axes, whose triangles face the side that sees them clockwise.</summary>
        public static Coordinates LeftHanded(double metresPerUnit = 1) =>
            new Coordinates(metresPerUnit, -1);

        /// <summary>The axes of scene files.</summary>
        public static Coordinates RightHanded(double metresPerUnit = 1) =>
            new Coordinates(metresPerUnit, 1);

        cruor_vec3 In(Vector3 a, double scale) =>
            new cruor_vec3 { x = scale * a.x, y = scale * a.y, z = mirror * scale * a.z };

        Vector3 Out(double x, double y, double z, double scale) =>
            new Vector3((float)(scale * x), (float)(scale * y), (float)(mirror * scale * z));

        internal double LengthIn(double length) => length * metres;
        internal double LengthOut(double length) => length / metres;
        internal double? LengthIn(double? length) => length * metres;

        // A position, a velocity or an acceleration.
        internal cruor_vec3 PointIn(Vector3 a) => In(a, metres);
        internal Vector3 PointOut(cruor_vec3 a) => Out(a.x, a.y, a.z, 1 / metres);
        internal Vector3 PointOut(cruor_vec3f a) => Out(a.x, a.y, a.z, 1 / metres);

        // A direction, a normal or a force.
        internal cruor_vec3 VectorIn(Vector3 a) => In(a, 1);
        internal Vector3 VectorOut(cruor_vec3 a) => Out(a.x, a.y, a.z, 1);
        internal Vector3 VectorOut(cruor_vec3f a) => Out(a.x, a.y, a.z, 1);

        // A spin or a torque. It is a cross product, so a mirror also reverses it.
        internal cruor_vec3 AxialIn(Vector3 a) => In(a, mirror);
        internal Vector3 AxialOut(cruor_vec3 a) => Out(a.x, a.y, a.z, mirror);

        internal Wrench WrenchOut(cruor_wrench wrench) =>
            new Wrench { Force = VectorOut(wrench.force), Torque = AxialOut(wrench.torque) };

        internal cruor_pose PoseIn(Vector3 position, Quaternion rotation)
        {
            cruor_vec3 axis = AxialIn(new Vector3(rotation.x, rotation.y, rotation.z));
            var turn = new cruor_quaternion { x = axis.x, y = axis.y, z = axis.z, w = rotation.w };
            return new cruor_pose { position = PointIn(position), rotation = turn };
        }

        internal Quaternion RotationOut(cruor_quaternion q)
        {
            Vector3 axis = Out(q.x, q.y, q.z, mirror);
            return new Quaternion(axis.x, axis.y, axis.z, (float)q.w);
        }

        /// <summary>A mirror makes a box's least z its greatest.</summary>
        internal void BoxIn(Vector3 min, Vector3 max, out cruor_vec3 low, out cruor_vec3 high)
        {
            low = PointIn(mirror < 0 ? new Vector3(min.x, min.y, max.z) : min);
            high = PointIn(mirror < 0 ? new Vector3(max.x, max.y, min.z) : max);
        }

        /// <summary>
        /// A mirror turns triangles inside out, unless two corners change places.
        /// </summary>
        int Corner(int k) => mirror > 0 || k % 3 == 0 ? k : k % 3 == 1 ? k + 1 : k - 1;

        internal void TrianglesIn(IReadOnlyList<int> triangles, uint* indices)
        {
            int count = triangles.Count;
            if (count % 3 != 0) throw new ArgumentException("a triangle needs three indices");
            for (int k = 0; k < count; ++k) indices[k] = unchecked((uint)triangles[Corner(k)]);
        }

        internal void TrianglesOut(uint* indices, UIntPtr triangleCount, List<int> triangles)
        {
            triangles.Clear();
            for (int k = 0, end = 3 * (int)triangleCount; k < end; ++k)
                triangles.Add((int)indices[Corner(k)]);
        }
    }
}
