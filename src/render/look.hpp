#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "world/definition.hpp"

// Cameras and lights as users describe them. The names are those of docs/pictures.md.
namespace cruor {

inline constexpr std::size_t max_cameras = 8;
inline constexpr std::size_t max_lights = 3;

/// Where a camera or a light stands. What is left out is chosen to suit the scene.
struct Mount {
  std::string name;
  std::optional<Vec3d> position;
  std::optional<Vec3d> target;
  std::optional<Vec3d> up;    ///< by default against gravity
  std::optional<double> fov;  ///< rad: a picture's height, or a beam's width
  std::string on;             ///< the solid that carries it, if any
  std::vector<MotionKey> motion;
  std::optional<Vec3d> pivot;  ///< by default the target
};

enum class LiquidView { surface, particles };
enum class ColorBy { material, speed, pressure };

struct CameraDefinition : Mount {
  std::array<int, 2> resolution{1280, 720};
  int supersampling = 2;  ///< samples along each side of a pixel
  LiquidView view = LiquidView::surface;
  std::optional<ColorBy> color_by;  ///< for particles; by default the material
  std::optional<double> color_max;  ///< m/s or Pa; by default it grows with the values
  bool normal_filter = true;
  double aperture = 0;          ///< m across the lens; 0 keeps everything sharp
  std::optional<double> focus;  ///< m; by default the distance to the target
  double exposure = 0;          ///< in stops
  std::optional<Vec3d> background;
  bool depth = false;
  bool mask = false;
};

struct LightDefinition : Mount {
  std::array<int, 2> resolution{2048, 2048};  ///< of its shadow map
  Vec3d color{1, 1, 1};
  double intensity = 1;            ///< 1 shows a white sheet at the target as white
  std::optional<double> diameter;  ///< m; by default a fifth of the distance to the target
};

struct Look {
  std::vector<CameraDefinition> cameras;  ///< with none, one frames the action
  std::vector<LightDefinition> lights;    ///< with none, each camera has surgical lamps
};

/// With no camera in the look, there is one, named "camera".
std::vector<std::string> camera_names(const Look& look);

/// Throws InputError if a camera or a light is unusable in this completed world.
void check_look(const Look& look, const WorldDefinition& world);

}  // namespace cruor
