#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "render/optics.hpp"
#include "render/studio.hpp"

// A small set, in which a camera 100 mm up looks straight down on a picture 40 mm square.
namespace cruor::tabletop {

inline constexpr double mm = 1e-3;
inline constexpr int side = 80;  ///< pixels

/// x runs to the right of its picture, and z down it.
inline CameraDefinition camera_above() {
  CameraDefinition camera;
  camera.name = "above";
  camera.position = {0, 100 * mm, 0};
  camera.target = Vec3d{};
  camera.up = {0, 0, -1};
  camera.fov = 2 * std::atan(0.2);
  camera.resolution = {side, side};
  camera.depth = camera.mask = true;
  return camera;
}

/// A lamp so far away that its rays are parallel.
inline LightDefinition lamp_towards(Vec3d direction, double angular_width = 0.01) {
  LightDefinition light;
  light.name = "lamp";
  light.position = 5.0 * unit(direction);
  light.diameter = 5 * angular_width;
  light.intensity = 0.5;
  light.resolution = {512, 512};
  return light;
}

inline SolidDefinition matte(const char* name, const Shape& shape) {
  return {.name = name, .shape = shape, .appearance = {SolidKind::matte, splat(0.8)}};
}

/// A pale floor at y = 0. Its materials are blood, water and oil, in that order.
inline WorldDefinition table() {
  WorldDefinition world{.spacing = 1 * mm};
  for (const char* name : {"blood", "water", "oil"}) {
    world.materials.push_back({.name = name, .density = 1000, .viscosity = 1e-3});
  }
  world.solids = {matte("floor", Plane{})};
  return world;
}

/// A closed box with flat faces, from corners in mm.
inline SurfaceMesh block(std::vector<int> materials, Vec3f low, Vec3f high) {
  SurfaceMesh mesh{std::move(materials)};
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const bool is_high = face % 2 == 1;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int corner = 0; corner < 4; ++corner) {
      Vec3f point = is_high ? high : low, normal{};
      const int u = (axis + (is_high ? 1 : 2)) % 3, v = (axis + (is_high ? 2 : 1)) % 3;
      point[u] = (corner == 1 || corner == 2 ? high : low)[u];
      point[v] = (corner >= 2 ? high : low)[v];
      normal[axis] = is_high ? 1 : -1;
      mesh.positions.push_back(1e-3F * point);
      mesh.normals.push_back(normal);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  }
  return mesh;
}

inline Picture photograph(const WorldDefinition& definition, const Look& look,
                          const std::vector<SurfaceMesh>& surfaces = {}) {
  const World world(definition);
  return Studio(world, look, 0).shoot(world, surfaces).front();
}

/// The pixel that shows the point of the floor at (x, 0, z), in mm.
inline std::size_t pixel_at(double x, double z) {
  return static_cast<std::size_t>(side * std::floor(side / 2.0 + 2 * z) + side / 2.0 + 2 * x);
}

/// As it is shown, in linear light from 0 to 1.
inline Vec3d color_at(const Picture& picture, double x, double z) {
  const std::uint8_t* rgb = &picture.rgb.at(3 * pixel_at(x, z));
  return linear(cast<double>(Vec3<int>{rgb[0], rgb[1], rgb[2]}) / 255.0);
}

/// Undoes the film's contrast, which is all that it does to light below its shoulder.
inline double light_ratio(double shown, double reference) {
  return std::pow(shown / reference, 1 / 1.15);
}

}  // namespace cruor::tabletop
