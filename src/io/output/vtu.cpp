#include "io/output/vtu.hpp"

#include <fmt/core.h>

#include <functional>
#include <numeric>

#include "io/output/base64.hpp"
#include "io/output/raw_bytes.hpp"

namespace cruor {
namespace {

struct CellKind {
  std::uint8_t code;
  std::uint32_t corners;
};

constexpr CellKind vertex_cell{1, 1};
constexpr CellKind triangle_cell{5, 3};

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
                  data_array("clot", "Float32", 1, particles, &Particle::clot) +
                  data_array("temperature", "Float32", 1, particles, &Particle::temperature) +
                  data_array("id", "UInt32", 1, particles, &Particle::id) +
                  data_array("material", "UInt8", 1, particles, &Particle::material),
              vertex_cell, particles.size(), data_array("connectivity", "Int32", 1, corners));
}

std::string surface_vtu(const SurfaceMesh& mesh) {
  std::string point_data = data_array("normal", "Float32", 3, mesh.normals);
  if (mesh.velocities.size() == mesh.positions.size()) {
    point_data += data_array("velocity", "Float32", 3, mesh.velocities) +
                  data_array("thickness", "Float32", 1, mesh.thickness) +
                  data_array("concentration", "Float32", 1, mesh.concentration) +
                  data_array("clot", "Float32", 1, mesh.clot);
  }
  const auto in_world = [&](Vec3f offset) { return mesh.origin + cast<double>(offset); };
  return grid(mesh.positions.size(), data_array("position", "Float64", 3, mesh.positions, in_world),
              point_data, triangle_cell, mesh.triangles.size(),
              data_array("connectivity", "Int32", 1, mesh.triangles));
}

std::string solid_vtu(const TriangleMesh& mesh) {
  return grid(mesh.vertices.size(), data_array("position", "Float64", 3, mesh.vertices), "",
              triangle_cell, mesh.triangles.size(),
              data_array("connectivity", "Int32", 1, mesh.triangles));
}

}  // namespace cruor
