#include "io/output/vtu.hpp"

#include <fmt/core.h>

#include <functional>
#include <numeric>

#include "io/output/raw_bytes.hpp"

namespace cruor {
namespace {

struct CellKind {
  std::uint8_t code;
  std::uint32_t corners;
};

constexpr CellKind vertex_cell{1, 1};
constexpr CellKind triangle_cell{5, 3};

std::string base64(std::string bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t padding = (3 - bytes.size() % 3) % 3;
  bytes.append(padding, '\0');
  std::string text(bytes.size() / 3 * 4, '\0');
  for (std::size_t group = 0; group < bytes.size() / 3; ++group) {
    unsigned bits = 0;
    for (int k = 0; k < 3; ++k) bits = bits << 8 | static_cast<unsigned char>(bytes[3 * group + k]);
    for (int k = 0; k < 4; ++k) text[4 * group + k] = digits[bits >> (18 - 6 * k) & 63];
  }
  text.replace(text.size() - padding, padding, padding, '=');
  return text;
}

/// In base64, since raw appended data is not XML, and only VTK itself reads that reliably.
template <class Items, class Field = std::identity>
std::string data_array(const char* name, const char* type, int components, const Items& items,
                       Field field = {}) {
  const std::uint64_t size = items.size() * sizeof(std::invoke(field, items[0]));
  std::string bytes;
  append_raw(bytes, size);
  for (const auto& item : items) append_raw(bytes, std::invoke(field, item));
  return fmt::format("<DataArray Name=\"{}\" type=\"{}\"{} format=\"binary\">\n{}\n</DataArray>\n",
                     name, type,
                     components > 1 ? fmt::format(" NumberOfComponents=\"{}\"", components) : "",
                     base64(std::move(bytes)));
}

std::string grid(std::size_t point_count, const std::string& points, const std::string& point_data,
                 CellKind kind, std::size_t cell_count, const std::string& connectivity) {
  std::vector<std::uint32_t> ends(cell_count);
  for (std::uint32_t end = 0; std::uint32_t & entry : ends) entry = end += kind.corners;
  return fmt::format(
      R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<UnstructuredGrid>
<Piece NumberOfPoints="{}" NumberOfCells="{}">
<Points>
{}</Points>
<PointData>
{}</PointData>
<Cells>
{}{}{}</Cells>
</Piece>
</UnstructuredGrid>
</VTKFile>
)",
      point_count, cell_count, points, point_data, connectivity,
      data_array("offsets", "Int32", 1, ends),
      data_array("types", "UInt8", 1, std::vector(cell_count, kind.code)));
}

}  // namespace

std::string liquid_vtu(std::span<const Particle> particles) {
  std::vector<std::uint32_t> corners(particles.size());
  std::iota(corners.begin(), corners.end(), 0);
  return grid(particles.size(),
              data_array("position", "Float64", 3, particles, &Particle::position),
              data_array("velocity", "Float32", 3, particles, &Particle::velocity) +
                  data_array("pressure", "Float32", 1, particles, &Particle::pressure) +
                  data_array("viscosity", "Float32", 1, particles, &Particle::viscosity) +
                  data_array("concentration", "Float32", 1, particles, &Particle::concentration) +
                  data_array("id", "UInt32", 1, particles, &Particle::id) +
                  data_array("material", "UInt8", 1, particles, &Particle::material),
              vertex_cell, particles.size(), data_array("connectivity", "Int32", 1, corners));
}

std::string surface_vtu(const TriangleMesh& mesh) {
  return grid(mesh.vertices.size(), data_array("position", "Float64", 3, mesh.vertices), "",
              triangle_cell, mesh.triangles.size(),
              data_array("connectivity", "Int32", 1, mesh.triangles));
}

}  // namespace cruor
