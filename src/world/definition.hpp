#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "eye/definition.hpp"
#include "geometry/shape.hpp"
#include "solver/method.hpp"
#include "surgery/tool_kind.hpp"
#include "tissue/tissue_definition.hpp"
#include "world/appearance.hpp"

// What a world is made from. A scene file and a host fill the same structs. Units are SI, angles
// are in radians, and the names are those of docs/scenes.md.
namespace cruor {

/// Carreau-Yasuda: at shear rate s, the viscosity exceeds the material's own, its high-shear limit,
/// by (rest_viscosity - viscosity) (1 + (time s)^a)^((n - 1) / a).
struct ShearThinning {
  double rest_viscosity = 0;  ///< Pa s
  double time = 0;            ///< s
  double a = 2;
  double n = 1;
};

struct MaterialDefinition {
  std::string name;
  double density = 0;          ///< kg/m3
  double viscosity = 0;        ///< Pa s
  double surface_tension = 0;  ///< N/m, against air
  std::optional<ShearThinning> shear_thinning;
  /// In place of viscosity: 1 is an inviscid liquid, and 0 an elastic solid.
  std::optional<double> shape_constraint;
  /// The preset whose interfaces with other presets it has, unless they are given.
  std::optional<std::string> preset;
  LiquidAppearance appearance;
  std::optional<double> clotting_time;  ///< s at rest. Heat coagulates a material that has one
  bool is_gas = false;                  ///< a bubble of fixed volume, in a sealed chamber
  bool has_flowed = false;  ///< a running world sets it, to keep a material in use with no source
};

struct InterfaceDefinition {
  std::array<std::string, 2> between;
  std::optional<double> tension;        ///< N/m
  std::optional<double> contact_angle;  ///< measured through the liquid named by `through`
  std::string through;                  ///< by default the first of `between`
  std::optional<bool> miscible;  ///< such a pair has no tension or angle, and dilutes each other
};

struct AxisAngle {
  Vec3d axis{0, 1, 0};
  double angle = 0;
};

/// A pose, measured from the starting one. Without a key at time 0, that one is implied.
struct MotionKey {
  double time = 0;
  Vec3d translate{};
  AxisAngle rotate;
};

/// The form that a mesh has at a time.
struct MeshKey {
  double time = 0;
  Mesh mesh;
};

struct SolidDefinition {
  std::string name;
  Shape shape;
  bool hollow = false;
  bool slip = false;
  double contact_angle = pi / 2;
  std::vector<MotionKey> motion;
  std::optional<Vec3d> pivot;  ///< by default the centre of the shape's bounds
  SolidAppearance appearance;
  bool of_tool = false;     ///< completing a definition adds such a solid for each tool, at the end
  bool deformable = false;  ///< a mesh whose vertices and triangles may be changed
  std::vector<MeshKey> sequence;  ///< the forms that it takes; with any, it is deformable
  bool of_tissue = false;         ///< and such a solid for each tissue, before those of the tools
  bool of_eye = false;            ///< and the eye's, before those
};

enum class FillFrom { bottom, top };

struct FluidDefinition {
  std::string material;
  Shape shape;
  Vec3d velocity{};
  std::optional<double> volume;  ///< m3; by default all the free part of the shape
  FillFrom from = FillFrom::bottom;
  bool of_eye = false;  ///< completing a definition adds those that fill the eye, at the end
};

struct Pulse {
  double rate = 1.2;     ///< beats a second
  double amplitude = 0;  ///< 0 to 1: the flow peaks at (1 + amplitude) times its mean
};

/// Activation is linear between keys, and held before the first and after the last.
struct ActivationKey {
  double time = 0;
  double value = 1;
};

enum class Vessel { artery, vein, capillary };

struct SourceDefinition {
  std::string name;
  std::string material;
  std::optional<Vec3d> position;    ///< a round opening; give this or `path`
  std::vector<Vec3d> path;          ///< an incision, `diameter` wide
  std::string on;                   ///< the solid that carries the source, if any
  std::optional<double> diameter;   ///< by default one spacing
  std::optional<Vec3d> direction;   ///< by default the solid's normal, or along gravity
  std::optional<double> flow_rate;  ///< m3/s, the mean over a beat; give this or `pressure`
  std::optional<Pulse> pulse;
  double start = 0;
  std::optional<double> stop;
  std::vector<ActivationKey> activation;  ///< empty means 1; one key is a constant
  std::optional<double> pressure;         ///< Pa, gauge, the mean over a beat
  std::optional<double> resistance;       ///< Pa s/m3, upstream of a pressure
  std::optional<Vessel> vessel;           ///< gives what is left out
  bool of_tool = false;    ///< completing a definition adds such a source for each irrigation tool
  bool of_tissue = false;  ///< and such sources for each tissue that can bleed, before those
};

/// Soft tissue, and how it meets the liquid.
struct TissueEntry : TissueDefinition {
  std::string material = "blood";        ///< what it bleeds
  double contact_angle = 50 * pi / 180;  ///< of a liquid against air
  SolidAppearance appearance;
  double toughness = 200;  ///< J/m2 that a blade spends on a cut; recalled, for liver
};

/// An instrument: a solid that may also suck, irrigate, cauterise, cut or aspirate at its tip.
struct ToolDefinition {
  std::string name;
  ToolKind kind = ToolKind::probe;
  std::optional<Vec3d> position;   ///< of the tip
  std::optional<Vec3d> direction;  ///< by default along gravity
  std::optional<Shape> shape;      ///< by default a rod
  std::optional<double> diameter, length, bore;
  std::optional<double> flow_rate;       ///< m3/s
  std::optional<double> vacuum;          ///< Pa
  std::string material;                  ///< of irrigation; by default saline
  std::optional<double> power;           ///< W
  double contact_angle = 70 * pi / 180;  ///< of blood on steel; recalled
  std::vector<MotionKey> motion;
  std::optional<Vec3d> pivot;  ///< by default the tip
  double start = 0;
  std::optional<double> stop;
  std::vector<ActivationKey> activation;
  SolidAppearance appearance;
  std::optional<double> blade_length;
  std::optional<Vec3d> edge;  ///< where a scalpel's edge faces; by default along its first move
  std::optional<double> removal_rate;  ///< m3/s of tissue that an aspirator takes at most
};

struct DrainDefinition {
  std::string name;
  Shape shape;
};

enum class ProbeKind { pressure, level, volume };

struct ProbeDefinition {
  std::string name;
  ProbeKind kind = ProbeKind::pressure;
  std::optional<Vec3d> position;  ///< for pressure and level
  std::optional<Shape> shape;     ///< for volume
};

struct DomainDefinition {
  Vec3d min{}, max{};
  std::array<bool, 3> periodic{};
  bool is_default = false;  ///< completion chose it, so it grows with what a host adds
};

struct SolverDefinition {
  PressureMethod pressure = PressureMethod::pcisph;
  double density_tolerance = 0.001;  ///< bounds the mean compression
  std::optional<double> time_step;   ///< the longest step to take; by default automatic
};

struct WorldDefinition {
  double spacing = 0;  ///< one particle is spacing^3 of liquid
  Vec3d gravity{0, -9.81, 0};
  double ambient_pressure = 0;
  std::uint64_t seed = 0;
  std::optional<DomainDefinition> domain;
  SolverDefinition solver;
  std::vector<MaterialDefinition> materials;  ///< presets need no entry
  std::vector<InterfaceDefinition> interfaces;
  std::vector<SolidDefinition> solids;
  std::vector<FluidDefinition> fluids;
  std::vector<SourceDefinition> sources;
  std::vector<DrainDefinition> drains;
  std::vector<ProbeDefinition> probes;
  std::vector<ToolDefinition> tools;
  double clotting_time_scale = 1;
  std::vector<TissueEntry> tissues;
  std::optional<EyeDefinition> eye;
  std::optional<Vec3d> room_gravity;  ///< `gravity` before completion turned it to the eye's frame
};

}  // namespace cruor
