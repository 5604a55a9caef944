// What a world is made from. Include <cruor/cruor.h>, and not this file.
//
// Start each struct from its `_default` function, and leave `reserved` alone: later versions put
// their fields there, so sizes never change. The fields are the keys of a scene file, with the same
// defaults and limits. "Optional" means CRUOR_UNSET, a null pointer or CRUOR_SHAPE_NONE by default.
// All that a struct points to is copied by the call that takes it.
#ifndef CRUOR_DEFINITIONS_H
#define CRUOR_DEFINITIONS_H

#include <cruor/base.h>

/// It may be open, unwelded, and wound both ways. A closed one has an inside.
typedef struct cruor_mesh {
  const cruor_vec3* vertices;  ///< m
  size_t vertex_count;
  const uint32_t* indices;  ///< three for each triangle
  size_t triangle_count;
} cruor_mesh;

typedef int32_t cruor_shape_kind;
enum {
  CRUOR_SHAPE_NONE,
  CRUOR_SHAPE_BOX,
  CRUOR_SHAPE_SPHERE,
  CRUOR_SHAPE_CYLINDER,
  CRUOR_SHAPE_CAPSULE,
  CRUOR_SHAPE_PLANE,
  CRUOR_SHAPE_MESH
};

/// In the world's coordinates. The functions below fill it in.
typedef struct cruor_shape {
  cruor_shape_kind kind;
  cruor_vec3 a;   ///< m: the lowest corner, the centre, one end, or a point on the plane
  cruor_vec3 b;   ///< m: the highest corner, the other end, or the plane's normal
  double radius;  ///< m
  cruor_mesh mesh;
} cruor_shape;

CRUOR_API cruor_shape cruor_shape_box(cruor_vec3 min, cruor_vec3 max);
CRUOR_API cruor_shape cruor_shape_sphere(cruor_vec3 center, double radius);
CRUOR_API cruor_shape cruor_shape_cylinder(cruor_vec3 from, cruor_vec3 to, double radius);
CRUOR_API cruor_shape cruor_shape_capsule(cruor_vec3 from, cruor_vec3 to, double radius);
/// The half-space behind the normal.
CRUOR_API cruor_shape cruor_shape_plane(cruor_vec3 point, cruor_vec3 normal);
CRUOR_API cruor_shape cruor_shape_mesh(cruor_mesh mesh);

/// A liquid. Presets, such as "blood" and "saline", need none.
typedef struct cruor_material_def {
  const char* name;
  const char* preset;       ///< optional; it meets other presets as this one does
  double density;           ///< kg/m3
  double viscosity;         ///< Pa s, at high shear
  double surface_tension;   ///< N/m, against air
  double rest_viscosity;    ///< Pa s; optional, for a Carreau-Yasuda curve with the next three
  double thinning_time;     ///< s
  double thinning_a;        ///< no unit
  double thinning_n;        ///< no unit
  double shape_constraint;  ///< 0 to 1; optional, in place of viscosity
  double clotting_time;     ///< s; optional, or else the preset's
  bool gas;                 ///< a bubble of fixed volume, for an eye
  uint64_t reserved[8];
} cruor_material_def;

CRUOR_API cruor_material_def cruor_material_def_default(void);

/// Every value of a preset. Its `name` and `preset` are then the pointer that was given.
CRUOR_API cruor_status cruor_material_def_from_preset(const char* preset, cruor_material_def* def);

/// How two liquids meet.
typedef struct cruor_interface_def {
  const char* first;
  const char* second;
  double tension;        ///< N/m; optional
  double contact_angle;  ///< rad, through `first`, where the two meet a solid; optional
  bool miscible;         ///< they dilute each other, and have neither of those
  uint64_t reserved[8];
} cruor_interface_def;

CRUOR_API cruor_interface_def cruor_interface_def_default(void);

typedef struct cruor_solid_def {
  const char* name;
  cruor_shape shape;
  cruor_vec3 pivot;      ///< m; optional, or else the centre of the shape's bounds
  double contact_angle;  ///< rad, of a liquid against air
  bool hollow;           ///< the outside is solid, so liquid stays inside
  bool slip;             ///< it has no wall friction
  bool deformable;       ///< a mesh that the host deforms and cuts
  uint64_t reserved[8];
} cruor_solid_def;

CRUOR_API cruor_solid_def cruor_solid_def_default(void);

/// A body of liquid. It fills the part of its shape that no solid or liquid takes.
typedef struct cruor_fluid_def {
  const char* material;
  cruor_shape shape;
  cruor_vec3 velocity;  ///< m/s
  double volume;        ///< m3; optional, to fill only so much
  bool from_top;        ///< which end `volume` fills, as gravity has it
  uint64_t reserved[8];
} cruor_fluid_def;

CRUOR_API cruor_fluid_def cruor_fluid_def_default(void);

typedef int32_t cruor_vessel;
enum { CRUOR_VESSEL_NONE, CRUOR_VESSEL_ARTERY, CRUOR_VESSEL_VEIN, CRUOR_VESSEL_CAPILLARY };

/// A wound or a cannula. It needs `position` or `path`, and `flow_rate`, `pressure` or `vessel`.
typedef struct cruor_source_def {
  const char* name;
  const char* material;    ///< with a vessel it is optional, or else blood
  const char* on;          ///< optional: the solid, tool or tissue that it snaps to and follows
  cruor_vessel vessel;     ///< gives the values that are left out
  cruor_vec3 position;     ///< m, of a round opening, on its solid as that was defined
  const cruor_vec3* path;  ///< m, the points of an incision, likewise
  size_t path_count;
  double diameter;         ///< m; optional, or else one spacing
  cruor_vec3 direction;    ///< no unit; optional, or else the solid's normal, or along gravity
  double flow_rate;        ///< m3/s, the mean over a beat
  double pressure;         ///< Pa, gauge, the mean over a beat
  double resistance;       ///< Pa s/m3, upstream of a pressure; optional
  double pulse_amplitude;  ///< 0 to 1; optional
  double pulse_rate;       ///< Hz, of that pulse
  double start;            ///< s of the world's time
  double stop;             ///< s; optional
  double activation;       ///< 0 to 1
  uint64_t reserved[8];
} cruor_source_def;

CRUOR_API cruor_source_def cruor_source_def_default(void);

typedef int32_t cruor_tool_kind;
enum {
  CRUOR_TOOL_PROBE,
  CRUOR_TOOL_SUCTION,
  CRUOR_TOOL_IRRIGATION,
  CRUOR_TOOL_CAUTERY,
  CRUOR_TOOL_SCALPEL,
  CRUOR_TOOL_ASPIRATOR
};

/// An instrument. A field that its kind has no use for must be left out.
typedef struct cruor_tool_def {
  const char* name;
  cruor_tool_kind kind;
  cruor_vec3 position;   ///< m, of the tip
  cruor_vec3 direction;  ///< no unit; optional, or else along gravity
  cruor_shape shape;     ///< optional, in place of a rod
  cruor_vec3 pivot;      ///< m; optional, or else the tip
  double diameter;       ///< m; optional
  double length;         ///< m; optional
  double bore;           ///< m, of suction or irrigation; optional
  double flow_rate;      ///< m3/s, of suction or irrigation
  double vacuum;         ///< Pa, of suction; optional
  const char* material;  ///< of irrigation; optional, or else saline
  double power;          ///< W, of cautery
  double blade_length;   ///< m, of a scalpel; optional
  cruor_vec3 edge;       ///< no unit: where a scalpel's edge faces; optional
  double removal_rate;   ///< m3/s of tissue, of an aspirator; optional
  double contact_angle;  ///< rad, of a liquid against air
  double start;          ///< s of the world's time
  double stop;           ///< s; optional
  double activation;     ///< 0 to 1
  uint64_t reserved[8];
} cruor_tool_def;

CRUOR_API cruor_tool_def cruor_tool_def_default(void);

typedef struct cruor_drain_def {
  const char* name;
  cruor_shape shape;
  uint64_t reserved[8];
} cruor_drain_def;

CRUOR_API cruor_drain_def cruor_drain_def_default(void);

typedef int32_t cruor_probe_kind;
enum { CRUOR_PROBE_PRESSURE, CRUOR_PROBE_LEVEL, CRUOR_PROBE_VOLUME };

typedef struct cruor_probe_def {
  const char* name;
  cruor_probe_kind kind;
  cruor_vec3 position;  ///< m, for a pressure or a level
  cruor_shape shape;    ///< for a volume
  uint64_t reserved[8];
} cruor_probe_def;

CRUOR_API cruor_probe_def cruor_probe_def_default(void);

/// A part of a tissue, such as a tumour. What it leaves out is the tissue's.
typedef struct cruor_region_def {
  const char* name;
  cruor_shape shape;
  double youngs_modulus;  ///< Pa; optional
  double perfusion;       ///< 1/s; optional
  double tension;         ///< Pa; optional
  uint64_t reserved[8];
} cruor_region_def;

CRUOR_API cruor_region_def cruor_region_def_default(void);

/// A vessel in a tissue, which bleeds where it is severed.
typedef struct cruor_vessel_def {
  const cruor_vec3* path;  ///< m
  size_t path_count;
  double diameter;  ///< m
  double pressure;  ///< Pa, gauge, the mean over a beat
  uint64_t reserved[8];
} cruor_vessel_def;

CRUOR_API cruor_vessel_def cruor_vessel_def_default(void);

/// Soft tissue that Cruor deforms and cuts.
typedef struct cruor_tissue_def {
  const char* name;
  const char* material;          ///< what it bleeds; optional, or else blood
  cruor_shape shape;             ///< closed
  double element_size;           ///< m; optional
  double youngs_modulus;         ///< Pa
  double poissons_ratio;         ///< no unit
  double density;                ///< kg/m3
  double tension;                ///< Pa, which makes an incision gape
  cruor_vec3 tension_direction;  ///< no unit; optional
  double perfusion;              ///< 1/s: m3 of blood a second through each m3
  double toughness;              ///< N/m
  double contact_angle;          ///< rad, of a liquid against air
  bool sags;                     ///< whether it sags from its shape, or has sagged already
  const cruor_shape* fixed;      ///< in which it does not move
  size_t fixed_count;
  const cruor_region_def* regions;
  size_t region_count;
  const cruor_vessel_def* vessels;
  size_t vessel_count;
  uint64_t reserved[8];
} cruor_tissue_def;

CRUOR_API cruor_tissue_def cruor_tissue_def_default(void);

typedef struct cruor_camera_def {
  const char* name;
  const char* on;         ///< optional: the solid or tool that carries it, as an endoscope
  cruor_vec3 position;    ///< m; optional, or else it frames the action
  cruor_vec3 target;      ///< m; optional
  cruor_vec3 up;          ///< no unit; optional, or else against gravity
  double fov;             ///< rad, from the bottom of the picture to its top; optional
  double aperture;        ///< m
  double exposure;        ///< stops
  int32_t width, height;  ///< pixels
  int32_t supersampling;  ///< samples along each side of a pixel
  bool depth, mask;       ///< whether its pictures have them
  uint64_t reserved[8];
} cruor_camera_def;

CRUOR_API cruor_camera_def cruor_camera_def_default(void);

typedef int32_t cruor_solver;
enum { CRUOR_SOLVER_PCISPH, CRUOR_SOLVER_DFSPH };

typedef struct cruor_world_def {
  double spacing;              ///< m; one particle is spacing^3 of liquid
  cruor_vec3 gravity;          ///< m/s2
  double ambient_pressure;     ///< Pa, gauge
  double duration;             ///< s, which a camera that is not placed frames
  double frame_rate;           ///< Hz, of cruor_world_step_frame
  double clotting_time_scale;  ///< no unit
  uint64_t seed;
  cruor_vec3 domain_min, domain_max;  ///< m; optional, or else well around the entries
  bool periodic_x, periodic_y, periodic_z;
  cruor_solver solver;
  double density_tolerance;  ///< no unit; it bounds the mean compression
  double time_step;          ///< s, the longest to take; optional
  const cruor_material_def* materials;
  size_t material_count;
  const cruor_interface_def* interfaces;
  size_t interface_count;
  const cruor_solid_def* solids;
  size_t solid_count;
  const cruor_fluid_def* fluids;
  size_t fluid_count;
  const cruor_source_def* sources;
  size_t source_count;
  const cruor_tool_def* tools;
  size_t tool_count;
  const cruor_drain_def* drains;
  size_t drain_count;
  const cruor_probe_def* probes;
  size_t probe_count;
  const cruor_tissue_def* tissues;
  size_t tissue_count;
  const cruor_camera_def* cameras;
  size_t camera_count;
  uint64_t reserved[8];
} cruor_world_def;

CRUOR_API cruor_world_def cruor_world_def_default(void);

#endif
