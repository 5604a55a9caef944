using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    /// <summary>
    /// Native copies of the arguments of a call, which last until it is disposed of. Its thread
    /// then uses it again, so points and triangles make no garbage.
    /// </summary>
    sealed unsafe class Scratch : IDisposable
    {
        [ThreadStatic] static Scratch spare;

        readonly List<IntPtr> blocks = new List<IntPtr>();

        Scratch() { }

        public static Scratch For(Coordinates axes)
        {
            Scratch scratch = spare ?? new Scratch();
            spare = null;
            scratch.Axes = axes;
            return scratch;
        }

        public Coordinates Axes { get; private set; }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            blocks.Clear();
            spare = this;
        }

        void* Allocate(int count, int size)
        {
            blocks.Add(Marshal.AllocHGlobal((IntPtr)((long)count * size + 1)));
            return (void*)blocks[blocks.Count - 1];
        }

        public static UIntPtr Count<T>(IReadOnlyList<T> items) => (UIntPtr)(items?.Count ?? 0);
        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) ++length;
            return Encoding.UTF8.GetString(text, length);
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("text holds a null character");
            byte[] bytes = Encoding.UTF8.GetBytes(text + '\0');
            var copy = (byte*)Allocate(bytes.Length, 1);
            Marshal.Copy(bytes, 0, (IntPtr)copy, bytes.Length);
            return copy;
        }

        public byte** Texts(IReadOnlyList<string> texts) =>
            (byte**)Array(texts, (text, scratch) => (IntPtr)scratch.Text(text));

        public void* Array<TFrom, TTo>(
            IReadOnlyList<TFrom> items, Func<TFrom, Scratch, TTo> convert)
            where TTo : struct
        {
            if (items == null) return null;
            int size = Marshal.SizeOf<TTo>();
            var copy = (byte*)Allocate(items.Count, size);
            for (int k = 0; k < items.Count; ++k)
                Marshal.StructureToPtr(convert(items[k], this), (IntPtr)(copy + k * size), false);
            return copy;
        }

        public cruor_vec3* Points(IReadOnlyList<Vector3> points)
        {
            if (points == null) return null;
            int count = points.Count;
            var copy = (cruor_vec3*)Allocate(count, sizeof(cruor_vec3));
            for (int k = 0; k < count; ++k) copy[k] = Axes.PointIn(points[k]);
            return copy;
        }

        /// <summary>For a list that is null, or has a point for each of another's.</summary>
        public cruor_vec3* Points(IReadOnlyList<Vector3> points, IReadOnlyList<Vector3> others)
        {
            if (points != null && Count(points) != Count(others))
                throw new ArgumentException("the two lists differ in length");
            return Points(points);
        }

        public cruor_mesh Mesh(IReadOnlyList<Vector3> vertices, IReadOnlyList<int> triangles)
        {
            if (triangles == null) throw new ArgumentNullException(nameof(triangles));
            var indices = (uint*)Allocate(triangles.Count, sizeof(uint));
            Axes.TrianglesIn(triangles, indices);
            return new cruor_mesh
            {
                vertices = Points(vertices),
                vertex_count = Count(vertices),
                indices = indices,
                triangle_count = (UIntPtr)(triangles.Count / 3)
            };
        }

        // What is null keeps the library's default.

        public static void Put(ref double field, double? value) { field = value ?? field; }
        public void PutLength(ref double field, double? length) =>
            Put(ref field, Axes.LengthIn(length));

        public void PutPoint(ref cruor_vec3 field, Vector3? point)
        {
            if (point.HasValue) field = Axes.PointIn(point.Value);
        }

        public void PutVector(ref cruor_vec3 field, Vector3? vector)
        {
            if (vector.HasValue) field = Axes.VectorIn(vector.Value);
        }
    }
}
