using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    /// <summary>In the host's world coordinates.</summary>
    public sealed class Shape
    {
        ShapeKind kind;
        Vector3 a, b;
        double radius;
        IReadOnlyList<Vector3> vertices;
        IReadOnlyList<int> triangles;

        Shape() { }

        public static Shape Box(Vector3 min, Vector3 max) =>
            new Shape { kind = ShapeKind.Box, a = min, b = max };

        public static Shape Sphere(Vector3 center, double radius) =>
            new Shape { kind = ShapeKind.Sphere, a = center, radius = radius };

        public static Shape Cylinder(Vector3 from, Vector3 to, double radius) =>
            new Shape { kind = ShapeKind.Cylinder, a = from, b = to, radius = radius };

        public static Shape Capsule(Vector3 from, Vector3 to, double radius) =>
            new Shape { kind = ShapeKind.Capsule, a = from, b = to, radius = radius };

        /// <summary>The half-space behind the normal.</summary>
        public static Shape Plane(Vector3 point, Vector3 normal) =>
            new Shape { kind = ShapeKind.Plane, a = point, b = normal };

        /// <summary>The lists are read by each call that is given the shape.</summary>
        public static Shape Mesh(IReadOnlyList<Vector3> vertices, IReadOnlyList<int> triangles) =>
            new Shape { kind = ShapeKind.Mesh, vertices = vertices, triangles = triangles };

        internal static cruor_shape ToNative(Shape shape, Scratch scratch)
        {
            if (shape == null) return default(cruor_shape);
            Coordinates axes = scratch.Axes;
            var native = new cruor_shape
            {
                kind = shape.kind,
                a = axes.PointIn(shape.a),
                b = shape.kind == ShapeKind.Plane ? axes.VectorIn(shape.b) : axes.PointIn(shape.b),
                radius = axes.LengthIn(shape.radius)
            };
            if (shape.kind == ShapeKind.Box)
                axes.BoxIn(shape.a, shape.b, out native.a, out native.b);
            if (shape.kind == ShapeKind.Mesh)
                native.mesh = scratch.Mesh(shape.vertices, shape.triangles);
            return native;
        }
    }
}
