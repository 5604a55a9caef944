using System.Collections.Generic;
using Cruor;
using UnityEngine;

/// <summary>
/// Draws a scene's blood, and has its sucker follow a transform. Each step runs while Unity draws
/// the one before. Give the object a MeshRenderer, and leave it unrotated and unscaled.
/// </summary>
[RequireComponent(typeof(MeshFilter))]
public sealed class Suction : MonoBehaviour
{
    [Tooltip("A scene with a tool named sucker, such as Cruor's suction_and_cautery.json")]
    public TextAsset scene;

    [Tooltip("Where the sucker's tip goes, and how it turns")]
    public Transform hand;

    [Range(0, 1)] public float pedal = 1;
    public float metresPerUnit = 0.1f;

    const double Frame = 1.0 / 60;

    readonly List<Surface> surfaces = new List<Surface>();
    World world;
    Entry sucker;
    Mesh mesh;

    void OnEnable()
    {
        world = World.Parse(scene.text, new WorldOptions
        {
            Coordinates = Coordinates.LeftHanded(metresPerUnit),
            Log = (severity, message) => Debug.LogWarning(message)
        });
        sucker = world.Find(Kind.Tool, "sucker");
        world.Teleport(sucker, hand.position, hand.rotation);
        mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32 };
        GetComponent<MeshFilter>().sharedMesh = mesh;
        world.BeginStep(Frame);
    }

    void Update()
    {
        world.FetchStep();
        world.ReadSurfaces(surfaces);
        world.Move(sucker, hand.position, hand.rotation, Frame);
        world.SetActivation(sucker, pedal);
        world.BeginStep(Frame, 0.8 * Frame);

        Surface blood = surfaces[0];
        transform.position = blood.Origin;
        mesh.Clear();
        mesh.SetVertices(blood.Positions);
        mesh.SetNormals(blood.Normals);
        mesh.SetTriangles(blood.Triangles, 0);
    }

    void OnDisable()
    {
        world?.Dispose();
        Destroy(mesh);
    }
}
