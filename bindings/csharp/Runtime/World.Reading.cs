// A world's numbers. What the host passes in is filled, so that a frame makes no garbage.

using System;
using System.Collections.Generic;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#endif

namespace Cruor
{
    public sealed unsafe partial class World
    {
        public WorldInfo Info
        {
            get
            {
                Check(Native.cruor_world_read_info(handle, out cruor_info info));
                return new WorldInfo
                {
                    Time = info.time,
                    Duration = info.duration,
                    FrameRate = info.frame_rate,
                    Spacing = axes.LengthOut(info.spacing),
                    Gravity = axes.PointOut(info.gravity),
                    Threads = info.threads
                };
            }
        }

        public Statistics ReadStatistics()
        {
            Check(Native.cruor_world_read_statistics(handle, out cruor_statistics now));
            return new Statistics
            {
                Steps = now.steps,
                ParticleSteps = now.particle_steps,
                Particles = now.particles,
                Memory = now.memory,
                MeanPressureIterations = now.mean_pressure_iterations,
                MeanCompression = now.mean_compression
            };
        }

        /// <summary>Equal for two worlds whose particles have the same bits.</summary>
        public ulong ReadHash()
        {
            Check(Native.cruor_world_read_hash(handle, out ulong hash));
            return hash;
        }

        /// <summary>The scene as it is now, as JSON for a file in that directory.</summary>
        public string ReadScene(string directory = null)
        {
            using (new Hold(handle))
            using (Scratch s = Scratch.For(axes))
            {
                Check(Native.cruor_world_read_scene(handle, s.Text(directory), out byte* json));
                return Scratch.Read(json);
            }
        }

        public void ReadLedger(List<LedgerRow> ledger)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_ledger(
                    handle, out cruor_ledger_row* rows, out UIntPtr count));
                ledger.Clear();
                for (cruor_ledger_row* row = rows; row < rows + (int)count; ++row)
                {
                    ledger.Add(new LedgerRow
                    {
                        Material = row->material,
                        Initial = row->initial,
                        Emitted = row->emitted,
                        Present = row->present,
                        Suctioned = row->suctioned,
                        Drained = row->drained,
                        Escaped = row->escaped
                    });
                }
            }
        }

        /// <summary>It starts the next means, so call it once a frame.</summary>
        public void TakeReadings(Readings readings)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_take_readings(handle, out cruor_readings taken));
                readings.Entries.Clear();
                for (cruor_reading* one = taken.entries; one < taken.entries + (int)taken.count;
                     ++one)
                {
                    readings.Entries.Add(new Reading
                    {
                        Entry = one->entry,
                        Volume = one->volume,
                        Value = one->value,
                        Liquid = axes.WrenchOut(one->liquid),
                        Tissue = axes.WrenchOut(one->tissue)
                    });
                }
                readings.Eye =
                    taken.eye == null ? null : Fill(readings.Eye ?? new EyeReading(), taken.eye);
            }
        }

        EyeReading Fill(EyeReading eye, cruor_eye_reading* taken)
        {
            eye.Pressure = taken->pressure;
            eye.MeanShear = taken->mean_shear;
            eye.PeakShear = taken->peak_shear;
            eye.Fill = taken->fill;
            eye.RetinaShare = taken->retina_share;
            eye.WallShare = taken->wall_share;
            eye.Arc = taken->arc;
            eye.PocketVolume = taken->pocket_volume;
            eye.PocketDepth = axes.LengthOut(taken->pocket_depth);
            eye.Axis = axes.VectorOut(taken->axis);
            eye.Bubbles = taken->bubbles;
            eye.Resolved = taken->resolved != 0;
            eye.Breaks.Clear();
            for (int k = 0; k < (int)taken->break_count; ++k)
            {
                eye.Breaks.Add(new BreakMargin
                {
                    Margin = axes.LengthOut(taken->breaks[k].margin),
                    Uncertainty = axes.LengthOut(taken->breaks[k].uncertainty)
                });
            }
            eye.VentVolumes.Clear();
            for (int k = 0; k < (int)taken->vent_count; ++k)
                eye.VentVolumes.Add(taken->vent_volumes[k]);
            return eye;
        }

        public void ReadOperation(Operation operation)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_world_read_operation(handle, out cruor_operation now));
                operation.BloodLost = now.blood_lost;
                operation.Bleeding = now.bleeding;
                operation.TimeToHaemostasis = now.time_to_haemostasis;
                operation.TumourInitial = now.tumour_initial;
                operation.TumourLeft = now.tumour_left;
                operation.HealthyRemoved = now.healthy_removed;
                Resize(operation.Tissues, now.tissue_count);
                for (int k = 0; k < operation.Tissues.Count; ++k)
                    Fill(operation.Tissues[k], now.tissues + k);
            }
        }

        void Fill(TissueReading tissue, cruor_tissue_reading* now)
        {
            tissue.Tissue = now->tissue;
            tissue.Elements = now->elements;
            tissue.ElementSize = axes.LengthOut(now->element_size);
            tissue.CutArea = now->cut_area;
            tissue.Regions.Clear();
            for (int k = 0; k < (int)now->region_count; ++k)
            {
                cruor_region_volumes region = now->regions[k];
                tissue.Regions.Add(new RegionVolumes {
                    Initial = region.initial, Left = region.left, Removed = region.removed,
                    Lost = region.lost
                });
            }
        }

        /// <summary>
        /// N on each vertex of a deformable solid: the mean since it was deformed.
        /// </summary>
        public void ReadVertexForces(Entry solid, List<Vector3> forces)
        {
            using (new Hold(handle))
            {
                Check(Native.cruor_solid_read_vertex_forces(
                    handle, solid, out cruor_vec3* held, out UIntPtr count));
                forces.Clear();
                for (int k = 0; k < (int)count; ++k) forces.Add(axes.VectorOut(held[k]));
            }
        }

        /// <summary>From a point to the solid's surface; negative inside.</summary>
        public double Distance(Entry solid, Vector3 point, out Vector3 normal)
        {
            Check(Native.cruor_solid_nearest(
                handle, solid, axes.PointIn(point), out cruor_vec3 outwards, out double distance));
            normal = axes.VectorOut(outwards);
            return axes.LengthOut(distance);
        }

        /// <summary>Keeps the objects that are there, with the room that they have grown.</summary>
        static void Resize<T>(List<T> list, UIntPtr count) where T : new()
        {
            while (list.Count < (int)count) list.Add(new T());
            list.RemoveRange((int)count, list.Count - (int)count);
        }

        static void Copy(Entry* entries, UIntPtr count, List<Entry> list)
        {
            list.Clear();
            for (int k = 0; k < (int)count; ++k) list.Add(entries[k]);
        }
    }
}
