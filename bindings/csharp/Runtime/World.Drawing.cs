// What a host draws. What it passes in is filled, so that a frame makes no garbage.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    public sealed unsafe partial class World
    {
        public void ReadParticles(List<LiquidParticle> particles)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_particles(handle, out cruor_particles all));
                particles.Clear();
                cruor_particle* end = all.particles + (int)all.count;
                for (cruor_particle* one = all.particles; one < end; ++one)
                {
                    particles.Add(new LiquidParticle
                    {
                        Position = axes.PointOut(one->position),
                        Velocity = axes.PointOut(one->velocity),
                        Pressure = one->pressure,
                        Viscosity = one->viscosity,
                        Concentration = one->concentration,
                        Clot = one->clot,
                        Temperature = one->temperature,
                        Id = one->id,
                        Material = all.materials[one->material]
                    });
                }
            }
        }

        /// <summary>One for each liquid in use. With no options, it takes the scene's.</summary>
        public void ReadSurfaces(List<Surface> surfaces, SurfaceOptions options = null)
        {
            cruor_surface_options given = options?.ToNative() ?? default(cruor_surface_options);
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_surfaces(
                    handle, options == null ? null : &given, out cruor_surface* held,
                    out UIntPtr count));
                Resize(surfaces, count);
                for (int k = 0; k < surfaces.Count; ++k) Fill(surfaces[k], held + k);
            }
        }

        void Fill(Surface surface, cruor_surface* held)
        {
            int count = (int)held->vertex_count;
            Copy(held->materials, held->material_count, surface.Materials);
            surface.Origin = axes.PointOut(held->origin);
            CopyPoints(held->positions, count, surface.Positions);
            CopyPoints(held->velocities, count, surface.Velocities);
            surface.Normals.Clear();
            for (int k = 0; k < count; ++k) surface.Normals.Add(axes.VectorOut(held->normals[k]));
            Copy(held->thickness, count, axes.LengthOut(1), surface.Thickness);
            Copy(held->concentration, count, 1, surface.Concentration);
            Copy(held->clot, count, 1, surface.Clot);
            axes.TrianglesOut(held->indices, held->triangle_count, surface.Triangles);
        }

        /// <summary>
        /// Stains are laid only from the first call of this or of Render on. The film drains within
        /// seconds, and its marks' weights are their wetness.
        /// </summary>
        public void ReadStains(List<Stain> lasting, List<Stain> film)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_stains(handle, out cruor_stains all));
                Copy(all.lasting, all.lasting_count, lasting);
                Copy(all.film, all.film_count, film);
            }
        }

        void Copy(cruor_stain* marks, UIntPtr count, List<Stain> stains)
        {
            stains.Clear();
            for (cruor_stain* mark = marks; mark < marks + (int)count; ++mark)
            {
                cruor_vec3f depth = mark->optical_depth;
                stains.Add(new Stain
                {
                    Solid = mark->solid,
                    Position = axes.PointOut(mark->position),
                    Normal = axes.VectorOut(mark->normal),
                    Radius = (float)axes.LengthOut(mark->radius),
                    Weight = mark->weight,
                    OpticalDepth = new Vector3(depth.x, depth.y, depth.z)
                });
            }
        }

        public void ReadBurns(List<Burn> burns)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_burns(
                    handle, out cruor_burn* held, out UIntPtr count));
                burns.Clear();
                for (cruor_burn* burn = held; burn < held + (int)count; ++burn)
                {
                    burns.Add(new Burn
                    {
                        Solid = burn->solid,
                        Position = axes.PointOut(burn->position),
                        Radius = (float)axes.LengthOut(burn->radius),
                        Degree = burn->degree
                    });
                }
            }
        }

        /// <summary>The triangles of any solid, tool or tissue, as it is now.</summary>
        public void ReadMesh(Entry solid, SolidMesh mesh)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_solid_read_mesh(handle, solid, out cruor_solid_mesh held));
                mesh.Version = held.version;
                CopyPoints(held.mesh.vertices, held.mesh.vertex_count, mesh.Vertices);
                CopyPoints(held.rest, held.mesh.vertex_count, mesh.Rest);
                axes.TrianglesOut(held.mesh.indices, held.mesh.triangle_count, mesh.Triangles);
                mesh.Tags.Clear();
                for (int k = 0; held.tags != null && k < mesh.Vertices.Count; ++k)
                    mesh.Tags.Add(new VertexTag {
                        Region = held.tags[k].region, Cut = held.tags[k].cut != 0
                    });
                Resize(mesh.Vessels, held.vessel_count);
                for (int k = 0; k < mesh.Vessels.Count; ++k)
                {
                    mesh.Vessels[k].Vessel = held.vessels[k].vessel;
                    CopyPoints(
                        held.vessels[k].path, held.vessels[k].path_count, mesh.Vessels[k].Path);
                }
            }
        }

        /// <summary>A picture from each camera. Keep it off the host's rendering thread.</summary>
        public void Render(List<Picture> pictures)
        {
            using (new Hold(handle))
            {
                Check(
                    Native.cruor_world_render(handle, out cruor_picture* held, out UIntPtr count));
                Resize(pictures, count);
                for (int k = 0; k < pictures.Count; ++k) Fill(pictures[k], held + k);
            }
        }

        void Fill(Picture picture, cruor_picture* held)
        {
            int pixels = held->width * held->height;
            picture.Camera = held->camera;
            picture.Width = held->width;
            picture.Height = held->height;
            Array.Resize(ref picture.Rgb, 3 * pixels);
            Marshal.Copy((IntPtr)held->rgb, picture.Rgb, 0, 3 * pixels);
            Copy(held->depth, pixels, axes.LengthOut(1), picture.Depth);
            picture.Mask.Clear();
            for (int k = 0; held->mask != null && k < pixels; ++k) picture.Mask.Add(held->mask[k]);
            Copy(held->objects, held->object_count, picture.Objects);
        }

        void CopyPoints(cruor_vec3* points, UIntPtr count, List<Vector3> list)
        {
            list.Clear();
            for (int k = 0, end = (int)count; k < end; ++k) list.Add(axes.PointOut(points[k]));
        }

        // For these two, null leaves the list empty.

        void CopyPoints(cruor_vec3f* points, int count, List<Vector3> list)
        {
            list.Clear();
            for (int k = 0; points != null && k < count; ++k) list.Add(axes.PointOut(points[k]));
        }

        static void Copy(float* values, int count, double scale, List<float> list)
        {
            list.Clear();
            for (int k = 0; values != null && k < count; ++k) list.Add((float)(scale * values[k]));
        }
    }
}
