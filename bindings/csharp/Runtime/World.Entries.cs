// Finding, adding and removing.

using System;
using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    public sealed unsafe partial class World
    {
        public Entry Find(Kind kind, string name)
        {
            using (Scratch s = Scratch.For(axes))
            {
                Check(Native.cruor_world_find(handle, kind, s.Text(name), out Entry found));
                return found;
            }
        }

        public void List(Kind kind, List<Entry> entries)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_list(handle, kind, out Entry* listed, out UIntPtr count));
                Copy(listed, count, entries);
            }
        }

        public string NameOf(Entry entry)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_entry_describe(handle, entry, out Kind kind, out byte* name));
                return Scratch.Read(name);
            }
        }

        public Kind KindOf(Entry entry)
        {
            Check(Native.cruor_entry_describe(handle, entry, out Kind kind, out byte* name));
            return kind;
        }

        public Entry Add(MaterialDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_material_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_material(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(SolidDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_solid_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_solid(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(SourceDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_source_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_source(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(ToolDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_tool_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_tool(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(DrainDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_drain_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_drain(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(ProbeDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_probe_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_probe(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(TissueDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_tissue_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_tissue(handle, &def, out Entry added));
                return added;
            }
        }

        public Entry Add(CameraDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_camera_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_camera(handle, &def, out Entry added));
                return added;
            }
        }

        /// <summary>Adds the entries of a part of a scene, such as {"lights": [...]}.</summary>
        public void AddJson(string json, SceneFiles files = null)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_files named = SceneFiles.ToNative(files, s);
                Check(Native.cruor_world_add_json(handle, s.Text(json), &named));
            }
        }

        /// <summary>This and the next two return how many particles that was.</summary>
        public int AddFluid(FluidDefinition definition)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_fluid_def def = definition.ToNative(s);
                Check(Native.cruor_world_add_fluid(handle, &def, out UIntPtr added));
                return (int)added;
            }
        }

        public int AddParticles(
            string material, IReadOnlyList<Vector3> positions,
            IReadOnlyList<Vector3> velocities = null)
        {
            using (Scratch s = Scratch.For(axes))
            {
                Check(Native.cruor_world_add_particles(
                    handle, s.Text(material), s.Points(positions), s.Points(velocities, positions),
                    Scratch.Count(positions), out UIntPtr added));
                return (int)added;
            }
        }

        /// <summary>Null means everywhere, or every material.</summary>
        public int RemoveLiquid(Shape shape = null, string material = null)
        {
            using (Scratch s = Scratch.For(axes))
            {
                cruor_shape where = Shape.ToNative(shape, s);
                Check(Native.cruor_world_remove_liquid(
                    handle, shape == null ? null : &where, s.Text(material), out UIntPtr removed));
                return (int)removed;
            }
        }

        public void Remove(Entry entry) => Check(Native.cruor_entry_remove(handle, entry));
    }
}
