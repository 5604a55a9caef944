#include "io/output/surface_files.hpp"

#include <fmt/compile.h>

#include "io/output/raw_bytes.hpp"

namespace cruor {

std::string surface_ply(const SurfaceMesh& mesh) {
  std::string file = fmt::format(R"(ply
format binary_little_endian 1.0
element vertex {}
property float x
property float y
property float z
property float nx
property float ny
property float nz
element face {}
property list uchar int vertex_indices
end_header
)",
                                 mesh.positions.size(), mesh.triangles.size());
  file.reserve(file.size() + 24 * mesh.positions.size() + 13 * mesh.triangles.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    append_raw(file, cast<float>(mesh.origin + cast<double>(mesh.positions[i])), mesh.normals[i]);
  }
  for (const auto& corners : mesh.triangles) append_raw(file, std::uint8_t{3}, corners);
  return file;
}

std::string surface_obj(const SurfaceMesh& mesh) {
  fmt::memory_buffer text;
  const fmt::appender end(text);
  for (const Vec3f offset : mesh.positions) {
    const auto [x, y, z] = mesh.origin + cast<double>(offset);
    fmt::format_to(end, FMT_COMPILE("v {:.10g} {:.10g} {:.10g}\n"), x, y, z);
  }
  for (const auto& [x, y, z] : mesh.normals) {
    fmt::format_to(end, FMT_COMPILE("vn {} {} {}\n"), x, y, z);
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    fmt::format_to(end, FMT_COMPILE("f {0}//{0} {1}//{1} {2}//{2}\n"), a + 1, b + 1, c + 1);
  }
  return fmt::to_string(text);
}

}  // namespace cruor
