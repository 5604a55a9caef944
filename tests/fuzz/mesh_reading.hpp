#pragma once

#include <algorithm>

#include "fuzz/fuzzing.hpp"
#include "io/mesh/formats.hpp"

namespace cruor {

using Reader = void (*)(std::string_view, MeshBuilder&);

/// Whatever a reader accepts is a sound mesh, or else sound particles.
inline void check_reading(Reader read, std::string_view data) {
  std::optional<MeshBuilder> builder = accepted([&] {
    MeshBuilder filled;
    read(data, filled);
    return filled;
  });
  if (!builder) return;
  std::optional<TriangleMesh> mesh = accepted([&] { return MeshBuilder(*builder).finish(); });
  if (!mesh) mesh = TriangleMesh{std::move(*builder).finish_points(), {}};
  for (const auto& [x, y, z] : mesh->vertices) {
    require(abs(x) < huge && abs(y) < huge && abs(z) < huge, "every point is finite");
  }
  for (const auto& corners : mesh->triangles) {
    require(std::ranges::max(corners) < mesh->vertices.size(), "every corner is a point");
  }
}

}  // namespace cruor
