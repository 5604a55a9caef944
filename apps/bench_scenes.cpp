#include "bench_scenes.hpp"

#include <fmt/core.h>

#include <cmath>

#include "measure/lumpy_ball.hpp"

namespace cruor {
namespace {

// Every scene has a spacing of 1 mm, so a length in mm is a count of particles.

std::string box(Vec3d low, Vec3d high) {
  return fmt::format(R"({{"box": {{"min": "{} {} {} mm", "max": "{} {} {} mm"}}}})", low.x, low.y,
                     low.z, high.x, high.y, high.z);
}

std::string ball(Vec3d center, double radius) {
  return fmt::format(R"({{"sphere": {{"center": "{} {} {} mm", "radius": "{} mm"}}}})", center.x,
                     center.y, center.z, radius);
}

std::string holder(const std::string& name, const std::string& shape) {
  return fmt::format(R"({{"name": "{}", "hollow": true, "shape": {}}})", name, shape);
}

std::string fluid(const std::string& material, const std::string& shape, double particles = 0) {
  return fmt::format(R"({{"material": "{}", "shape": {}{}}})", material, shape,
                     particles > 0 ? fmt::format(R"(, "volume": {})", 1e-9 * particles) : "");
}

SceneText scene(const std::string& solids, const std::string& fluids,
                const std::string& more = "") {
  return {fmt::format(R"({{"spacing": "1 mm", "solids": [{}], "fluids": [{}]{}{}}})", solids,
                      fluids, more.empty() ? "" : ", ", more)};
}

/// A cube that slumps along a tank.
SceneText slump(double particles, const std::string& material) {
  const double side = std::round(std::cbrt(particles));
  return scene(holder("tank", box({}, {3 * side, 2 * side, side})),
               fluid("own", box({}, splat(side))),
               R"("materials": {"own": {"density": 1000, )" + material + "}}");
}

/// Of a bowl that the particles fill to two fifths of its radius.
double bowl_radius(double particles) { return std::cbrt(particles / 0.44); }

SceneText in_bowl(double particles, const std::string& more) {
  const double radius = bowl_radius(particles);
  return scene(holder("bowl", ball({}, radius)), fluid("blood", ball({}, radius), particles), more);
}

SceneText in_organ(double particles, double triangles) {
  const double radius = bowl_radius(particles);
  SceneText text = scene(holder("bowl", R"({"mesh": {"file": "organ"}})"),
                         fluid("blood", ball({}, 1.2 * radius), particles));
  text.meshes["organ"] = lumpy_ball(1e-3 * radius, triangles);
  return text;
}

SceneText with_tools(double particles) {
  const double radius = bowl_radius(particles);
  return in_bowl(particles, fmt::format(R"("tools": [
      {{"name": "sucker", "kind": "suction", "position": "3 {0} 0 mm", "flow_rate": "0.5 mL/s",
        "motion": [{{"time": 1, "translate": "0 0 5 mm"}}]}},
      {{"name": "cautery", "kind": "cautery", "position": "-2 {1} 0 mm", "power": "30 W"}},
      {{"name": "rinse", "kind": "irrigation", "position": "0 {2} -4 mm", "flow_rate": "0.5 mL/s"}}])",
                                        -0.8 * radius, 1 - radius, 4 - 0.6 * radius));
}

/// A pool on a slab that a probe presses, with about half as many elements as particles.
SceneText on_tissue(double particles) {
  const double half = std::round(std::sqrt(particles / 6) / 2);
  const double element = std::cbrt(4 * half * half * 8 / min(particles / 2, 1e5));
  return scene(holder("walls", box({-half, -9, -half}, {half, 60, half})),
               fluid("blood", box({-half, 0, -half}, {half, 6, half})),
               fmt::format(R"("tissues": [{{"name": "slab", "shape": {}, "element_size": "{} mm",
      "fixed": [{{"plane": {{"point": "0 -7.5 0 mm", "normal": [0, 1, 0]}}}}]}}],
      "tools": [{{"name": "probe", "kind": "probe", "position": "0 0 0 mm",
                  "motion": [{{"time": 0.3, "translate": "0 -3 0 mm"}}]}}])",
                           box({-half, -8, -half}, {half, 0, half}), element));
}

SceneText film(double particles) {
  const double side = std::round(std::sqrt(particles / 2));
  return scene(holder("tray", box({}, {side, 20, side})), fluid("blood", box({}, {side, 2, side})),
               R"("gravity": [1, -9.76, 0])");
}

/// Up to a thousand drops that fly apart.
SceneText spray(double particles) {
  const int across = static_cast<int>(min(std::round(std::cbrt(particles / 8)), 10.0));
  const double side = std::round(std::cbrt(particles) / across);
  std::string drops;
  for (int k = 0; k < across * across * across; ++k) {
    const Vec3d place =
        cast<double>(Vec3<int>{k % across, k / across % across, k / across / across});
    const Vec3d low = (side + 6) * place, speed = 0.1 * place;
    drops += fmt::format(R"({}{{"material": "blood", "shape": {}, "velocity": [{}, {}, {}]}})",
                         k > 0 ? ", " : "", box(low, low + splat(side)), speed.x, speed.y, speed.z);
  }
  return scene("", drops, R"("domain": {"min": [-5, -5, -5], "max": [5, 5, 5]})");
}

/// Twenty times as deep as it is wide.
SceneText tube(double particles) {
  const double radius = std::cbrt(particles / (40 * pi));
  const std::string shape =
      fmt::format(R"({{"cylinder": {{"from": [0, 0, 0], "to": "0 {} 0 mm", "radius": "{} mm"}}}})",
                  50 * radius, radius);
  return scene(holder("tube", shape), fluid("blood", shape, particles));
}

SceneText far_pools(double particles) {
  const double side = std::round(std::sqrt(particles / 8));
  const Vec3d away{2000, 0, 1000}, size{side, 4, side};
  return scene(
      R"({"name": "table", "shape": {"plane": {"point": [0, 0, 0], "normal": [0, 1, 0]}}})",
      fluid("blood", box({}, size)) + ", " + fluid("blood", box(away, away + size)));
}

}  // namespace

SceneText bench_pool(double particles) {
  const double radius = bowl_radius(particles);
  return in_bowl(particles, fmt::format(R"(
      "sources": [{{"name": "wound", "vessel": "vein", "on": "bowl", "position": "{0} {1} 0 mm"}}],
      "cameras": [{{"name": "surgeon", "position": "0 {2} {2} mm", "target": "0 {1} 0 mm",
                    "resolution": [640, 360]}}])",
                                        0.87 * radius, -0.5 * radius, 2 * radius));
}

std::vector<BenchScene> bench_scenes() {
  const auto slump_of = [](const char* material) {
    return [material](double particles) { return slump(particles, material); };
  };
  return {{"pressure", slump_of(R"("viscosity": "1 mPa s")")},
          {"viscosity", slump_of(R"("viscosity": "5 Pa s")")},
          {"tension", slump_of(R"("viscosity": "1 mPa s", "surface_tension": "70 mN/m")")},
          {"shape_constraint", slump_of(R"("shape_constraint": 0.8)")},
          {"blood", bench_pool},
          {"mesh_solid", [](double particles) { return in_organ(particles, particles); }},
          {"tools", with_tools},
          {"tissue", on_tissue},
          {"thin_film", film},
          {"spray", spray},
          {"deep_tube", tube},
          {"far_pools", far_pools},
          {"fine_organ", [](double particles) { return in_organ(particles, 5e5); }}};
}

}  // namespace cruor
