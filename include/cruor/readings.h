// What a world tells its host. Include <cruor/cruor.h>, and not this file.
//
// The world owns all that these structs point to. It lasts until the function that gave it is
// called again for that world, or the world is destroyed, so it may be read during a begun step.
#ifndef CRUOR_READINGS_H
#define CRUOR_READINGS_H

#include <cruor/definitions.h>

/// How far a step got.
typedef struct cruor_progress {
  double time;          ///< s, the world's, now
  double simulated;     ///< s, by this step
  double wall_seconds;  ///< s that it took
  bool complete;        ///< false if its budget ran out, or it was cancelled or failed
  uint64_t reserved[8];
} cruor_progress;

/// What is cheap to ask.
typedef struct cruor_info {
  double time;                  ///< s
  double spacing;               ///< m
  double duration;              ///< s, the scene's
  double frame_rate;            ///< Hz, the scene's
  cruor_vec3 gravity;           ///< m/s2
  const char* backend;          ///< "cpu", "plain" or "cuda"
  const char* instruction_set;  ///< such as "avx2"
  int32_t threads;
  uint64_t reserved[8];
} cruor_info;

typedef struct cruor_statistics {
  uint64_t steps;  ///< the solver's own
  uint64_t particle_steps;
  uint64_t particles;
  uint64_t memory;                  ///< bytes set aside
  double mean_pressure_iterations;  ///< for each step
  double mean_compression;          ///< no unit
  uint64_t reserved[8];
} cruor_statistics;

typedef struct cruor_particle {
  cruor_vec3 position;   ///< m
  cruor_vec3f velocity;  ///< m/s
  float pressure;        ///< Pa, above ambient
  float viscosity;       ///< Pa s, as shear and dilution have left it
  float concentration;   ///< 0 to 1: the share of its own material in the mixture around it
  uint32_t id;           ///< never reused
  uint8_t material;      ///< an index into `materials`
  float clot;            ///< 0 for fresh blood, and 1 for a clot
  float temperature;     ///< K
} cruor_particle;

typedef struct cruor_particles {
  const cruor_particle* particles;
  size_t count;
  const cruor_handle* materials;
  size_t material_count;
  uint64_t reserved[8];
} cruor_particles;

/// The closed surface of one liquid, or of several that mix.
typedef struct cruor_surface {
  const cruor_handle* materials;  ///< those inside; the first is blood if any is
  size_t material_count;
  cruor_vec3 origin;  ///< m
  size_t vertex_count;
  const cruor_vec3f* positions;  ///< m from the origin
  const cruor_vec3f* normals;    ///< unit, outwards
  // These four are null without attributes.
  const cruor_vec3f* velocities;  ///< m/s
  const float* thickness;         ///< m of liquid under the vertex, up to 8 spacings
  const float* concentration;     ///< 0 to 1: the share of the first material
  const float* clot;              ///< 0 for fresh blood, and 1 for a clot
  size_t triangle_count;
  const uint32_t* indices;  ///< three for each triangle, anticlockwise from outside
  uint64_t reserved[8];
} cruor_surface;

/// Where one material has gone, in particles of spacing^3 each, so that it balances exactly:
/// initial + emitted = present + suctioned + drained + escaped.
typedef struct cruor_ledger_row {
  cruor_handle material;
  uint64_t initial, emitted, present, suctioned, drained, escaped;
} cruor_ledger_row;

/// What one solid, tool, tissue, source, drain or probe reads. What does not apply to it is zero.
typedef struct cruor_reading {
  cruor_handle entry;
  double volume;        ///< m3 so far: emitted, drained, sucked up or aspirated
  double value;         ///< a probe's: Pa, m or m3; a level is NaN where there is no liquid
  cruor_wrench liquid;  ///< from the liquid: the mean since the last readings
  cruor_wrench tissue;  ///< from soft tissue, now
  uint64_t reserved[8];
} cruor_reading;

typedef struct cruor_break_margin {
  double margin;       ///< m from a break's edge to the contact line; positive if it is covered
  double uncertainty;  ///< m
} cruor_break_margin;

/// The eye's pressure, and what its agent supports.
typedef struct cruor_eye_reading {
  double pressure;                ///< Pa, intraocular
  double fill;                    ///< 0 to 1: the agent's share of the particles
  double retina_share;            ///< 0 to 1, that the agent touches
  double wall_share;              ///< 0 to 1, the same of the whole wall
  double arc;                     ///< rad, across the cap of a ball that has that share
  double pocket_volume;           ///< m3 of the other liquid
  double pocket_depth;            ///< m from the wall to the agent, along `axis`
  cruor_vec3 axis;                ///< unit, from the liquid's centroid to the agent's
  double mean_shear, peak_shear;  ///< Pa on the retina, since the last readings
  int32_t bubbles;
  bool resolved;                     ///< whether bubble and pocket are both two spacings thick
  const cruor_break_margin* breaks;  ///< in the scene's order
  size_t break_count;
  const double* vent_volumes;  ///< m3 let out so far, in the scene's order
  size_t vent_count;
  uint64_t reserved[8];
} cruor_eye_reading;

typedef struct cruor_readings {
  const cruor_reading* entries;
  size_t count;
  const cruor_eye_reading* eye;  ///< null if there is none
  uint64_t reserved[8];
} cruor_readings;

/// The reading of one entry, or null if there is none.
CRUOR_API const cruor_reading* cruor_readings_find(const cruor_readings* readings,
                                                   cruor_handle entry);

/// In m3 at rest. What is left, removed and lost adds up to the initial volume.
typedef struct cruor_region_volumes {
  double initial, left;
  double removed;  ///< by an aspirator
  double lost;     ///< in pieces that fell out of the domain
} cruor_region_volumes;

typedef struct cruor_tissue_reading {
  cruor_handle tissue;
  int32_t elements;
  double element_size;                  ///< m
  double cut_area;                      ///< m2 at rest, of the faces that have a supply of blood
  const cruor_region_volumes* regions;  ///< the tissue's own, and then each of its regions'
  size_t region_count;
  uint64_t reserved[8];
} cruor_tissue_reading;

/// How an operation on soft tissue stands.
typedef struct cruor_operation {
  double blood_lost;           ///< m3, from tissues and the sources on them
  double bleeding;             ///< m3/s
  double time_to_haemostasis;  ///< s from the first bleeding to the end of the last; NaN meanwhile
  double tumour_initial;       ///< m3
  double tumour_left;          ///< m3
  double healthy_removed;      ///< m3
  const cruor_tissue_reading* tissues;
  size_t tissue_count;
  uint64_t reserved[8];
} cruor_operation;

/// A soft dab on a solid. A stain is where the weights of overlapping dabs pass a threshold.
typedef struct cruor_stain {
  cruor_handle solid;
  cruor_vec3 position;        ///< m, on the solid as it was defined
  cruor_vec3f normal;         ///< unit, likewise
  float radius;               ///< m
  float weight;               ///< no unit; 0 for one that only darkens an earlier dab
  cruor_vec3f optical_depth;  ///< no unit, for red, green and blue
} cruor_stain;

/// The marks of each solid are together, in both lists.
typedef struct cruor_stains {
  const cruor_stain* lasting;
  size_t lasting_count;
  const cruor_stain* film;  ///< which drains within seconds; a mark's weight is its wetness
  size_t film_count;
  uint64_t reserved[8];
} cruor_stains;

/// A spot that cautery has left.
typedef struct cruor_burn {
  cruor_handle solid;
  cruor_vec3 position;  ///< m, on the solid as it was defined
  float radius;         ///< m
  float degree;         ///< up to 0.5 it blanches, and from there to 1 it chars
} cruor_burn;

typedef struct cruor_vertex_tag {
  uint8_t region;  ///< 0 for the tissue's own, and k + 1 for its region k
  bool cut;        ///< exposed by a blade or an aspirator
} cruor_vertex_tag;

/// An unbroken length of a tissue's vessel.
typedef struct cruor_vessel_run {
  int32_t vessel;          ///< its index in the tissue's definition
  const cruor_vec3* path;  ///< m, now
  size_t path_count;
} cruor_vessel_run;

/// The triangles of a solid, a tool or a tissue.
typedef struct cruor_solid_mesh {
  cruor_mesh mesh;               ///< as it is now
  const cruor_vec3* rest;        ///< m: where each vertex was in the solid as it was defined
  uint64_t version;              ///< changes with a deformable solid's triangles, `rest` and `tags`
  const cruor_vertex_tag* tags;  ///< of each vertex of a tissue, and otherwise null
  const cruor_vessel_run* vessels;
  size_t vessel_count;
  uint64_t reserved[8];
} cruor_solid_mesh;

/// What one camera sees. Rows run from the top, with no padding.
typedef struct cruor_picture {
  cruor_handle camera;    ///< 0 for the one that a world with no cameras has
  int32_t width, height;  ///< pixels
  const uint8_t* rgb;     ///< sRGB, three bytes a pixel
  const float* depth;     ///< m along the camera's axis, and 0 for nothing; null unless asked for
  const uint16_t* mask;   ///< indices into `objects`; null unless asked for
  const cruor_handle* objects;  ///< 0 for nothing, then each solid, then each material
  size_t object_count;
  uint64_t reserved[8];
} cruor_picture;

#endif
