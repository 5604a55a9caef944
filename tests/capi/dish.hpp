#pragma once

#include <array>
#include <cruor/cruor.hpp>

namespace cruor {

inline constexpr double mm = 1e-3, ml = 1e-6, frame = 1.0 / 60;
inline constexpr cruor_quaternion unturned{0, 0, 0, 1};

/// 2 mL of blood in a dish, with a wound in its floor and a sucker in the pool.
inline constexpr const char* dish = R"({
  "spacing": "2 mm",
  "solids": [{"name": "dish", "hollow": true,
              "shape": {"box": {"min": "-8 0 -8 mm", "max": "8 40 8 mm"}}}],
  "fluids": [{"material": "blood", "shape": {"box": {"min": "-8 0 -8 mm", "max": "8 8 8 mm"}}}],
  "sources": [{"name": "wound", "material": "blood", "on": "dish", "position": "-4 0 0 mm",
               "flow_rate": "1 mL/s"}],
  "tools": [{"name": "sucker", "kind": "suction", "position": "3 5 0 mm", "flow_rate": "1 mL/s"}]
})";

/// A square that covers the dish's floor.
struct Sheet {
  explicit Sheet(double height = 1 * mm) {
    for (cruor_vec3& vertex : vertices) vertex.y = height;
  }

  cruor_mesh mesh() const { return {vertices.data(), vertices.size(), indices.data(), 2}; }
  cruor_solid_def def() const {
    cruor_solid_def solid = cruor_solid_def_default();
    solid.name = "sheet";
    solid.shape = cruor_shape_mesh(mesh());
    solid.deformable = true;
    return solid;
  }

  std::array<cruor_vec3, 4> vertices{
      {{-9 * mm, 0, -9 * mm}, {-9 * mm, 0, 9 * mm}, {9 * mm, 0, 9 * mm}, {9 * mm, 0, -9 * mm}}};
  std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
};

inline cruor_solid_def ball(const char* name, cruor_vec3 center) {
  cruor_solid_def def = cruor_solid_def_default();
  def.name = name;
  def.shape = cruor_shape_sphere(center, 2 * mm);
  return def;
}

}  // namespace cruor
