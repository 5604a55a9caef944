// Just enough of Unity's shape to compile the package as Unity would, and to drive its sample.

using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }
    }

    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) {}
    }
    public static class Debug
    {
        public static void LogWarning(object text) => Console.Error.WriteLine(text);
    }
    public sealed class TextAsset { public string text; }
    public sealed class MeshFilter { public Mesh sharedMesh; }

    public sealed class Transform
    {
        public Vector3 position;
        public Quaternion rotation = new Quaternion(0, 0, 0, 1);
    }

    public sealed class Mesh
    {
        public Rendering.IndexFormat indexFormat;
        public int vertexCount, normalCount, indexCount;
        public void Clear() => vertexCount = normalCount = indexCount = 0;
        public void SetVertices(List<Vector3> vertices) => vertexCount = vertices.Count;
        public void SetNormals(List<Vector3> normals) => normalCount = normals.Count;
        public void SetTriangles(List<int> triangles, int submesh) => indexCount = triangles.Count;
    }

    public class MonoBehaviour
    {
        readonly MeshFilter filter = new MeshFilter();
        public readonly Transform transform = new Transform();
        public T GetComponent<T>() => (T)(object)filter;
        public static void Destroy(Mesh mesh) => mesh.Clear();
    }

    static class Player
    {
        static void Main(string[] arguments)
        {
            var sample = new Suction
            {
                scene = new TextAsset { text = File.ReadAllText(arguments[0]) },
                hand = new Transform { position = new Vector3(0, 0.02f, 0) }
            };
            Action<string> send = message =>
                typeof(Suction)
                    .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
                    .Invoke(sample, null);
            send("OnEnable");
            send("Update");
            send("Update");
            Mesh mesh = sample.GetComponent<MeshFilter>().sharedMesh;
            Console.WriteLine($"{mesh.vertexCount} {mesh.normalCount} {mesh.indexCount}");
            send("OnDisable");
        }
    }
}
