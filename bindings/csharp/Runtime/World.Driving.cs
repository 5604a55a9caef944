// What a host sets while the world runs.

using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    public sealed unsafe partial class World
    {
        /// <summary>Changes any value of the scene. Each edit has the form PATH=VALUE.</summary>
        public void Set(params string[] edits)
        {
            using (Scratch s = Scratch.For(axes))
                Check(Native.cruor_world_set(handle, s.Texts(edits), Scratch.Count(edits)));
        }

        public void SetGravity(Vector3 gravity) =>
            Check(Native.cruor_world_set_gravity(handle, axes.PointIn(gravity)));

        public void SetInterface(InterfaceDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_interface_def def = definition.ToNative(s);
                Check(Native.cruor_world_set_interface(handle, &def));
            }
        }

        public MaterialDefinition GetMaterial(Entry material)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_material_get(handle, material, out cruor_material_def def));
                return MaterialDefinition.FromNative(def);
            }
        }

        public void SetMaterial(Entry material, MaterialDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_material_def def = definition.ToNative(s);
                Check(Native.cruor_material_set(handle, material, &def));
            }
        }

        /// <summary>Scales a tool or a source, from 0 to 1.</summary>
        public void SetActivation(Entry entry, double activation) =>
            Check(Native.cruor_entry_set_activation(handle, entry, activation));

        public void SetFlowRate(Entry entry, double cubicMetresPerSecond) =>
            Check(Native.cruor_entry_set_flow_rate(handle, entry, cubicMetresPerSecond));

        public void SetPressure(Entry source, double pascals) =>
            Check(Native.cruor_entry_set_pressure(handle, source, pascals));

        public void SetPower(Entry cautery, double watts) =>
            Check(Native.cruor_entry_set_power(handle, cautery, watts));

        /// <summary>Where its pivot is, and how it has turned from how it was defined.</summary>
        public void GetPose(Entry solid, out Vector3 position, out Quaternion rotation)
        {
            Check(Native.cruor_solid_get_pose(handle, solid, out cruor_pose pose));
            position = axes.PointOut(pose.position);
            rotation = axes.RotationOut(pose.rotation);
        }

        /// <summary>On the solid as it was defined.</summary>
        public Vector3 GetPivot(Entry solid)
        {
            Check(Native.cruor_solid_get_pivot(handle, solid, out cruor_vec3 pivot));
            return axes.PointOut(pivot);
        }

        /// <summary>Sweeps it to a pose over the coming seconds, pushing liquid.</summary>
        public void Move(Entry solid, Vector3 position, Quaternion rotation, double seconds)
        {
            cruor_pose pose = axes.PoseIn(position, rotation);
            Check(Native.cruor_solid_move(handle, solid, &pose, seconds));
        }

        public void Teleport(Entry solid, Vector3 position, Quaternion rotation)
        {
            cruor_pose pose = axes.PoseIn(position, rotation);
            Check(Native.cruor_solid_teleport(handle, solid, &pose));
        }

        /// <summary>Sweeps each vertex of a deformable solid over the coming seconds.</summary>
        public void Deform(Entry solid, IReadOnlyList<Vector3> vertices, double seconds)
        {
            using (Scratch s = Scratch.For(axes))
                Check(Native.cruor_solid_deform(
                    handle, solid, s.Points(vertices), Scratch.Count(vertices), seconds));
        }

        /// <summary>
        /// Gives a deformable solid new triangles at once, as after a cut. The rest positions are
        /// where each vertex was in the solid as it was defined.
        /// </summary>
        public void Remesh(
            Entry solid, IReadOnlyList<Vector3> vertices, IReadOnlyList<int> triangles,
            IReadOnlyList<Vector3> rest = null)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_mesh mesh = s.Mesh(vertices, triangles);
                Check(Native.cruor_solid_remesh(handle, solid, &mesh, s.Points(rest, vertices)));
            }
        }

        public void Aim(Entry camera, Vector3 position, Vector3 target, Vector3? up = null)
        {
            cruor_vec3 upwards = axes.VectorIn(up.GetValueOrDefault());
            Check(Native.cruor_camera_aim(
                handle, camera, axes.PointIn(position), axes.PointIn(target),
                up.HasValue ? &upwards : null));
        }
    }
}
