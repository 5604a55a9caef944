#include "io/mesh/read_particles.hpp"

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_contents.hpp"
#include "io/mesh/formats.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

using Reader = void (*)(std::string_view, MeshBuilder&);

Reader reader_for(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".ply") return read_ply;
  if (extension == ".vtk") return read_legacy_points;
  if (extension == ".vtu" || extension == ".vtp") return read_xml_points;
  return nullptr;
}

}  // namespace

bool is_particle_format(const std::filesystem::path& file) { return reader_for(file) != nullptr; }

std::vector<Vec3d> read_particles(const std::filesystem::path& file) {
  const Reader read = reader_for(file);
  if (read == nullptr) {
    throw InputError(file.string(), "unknown particle format; use .ply, .vtk, .vtu or .vtp");
  }
  std::vector<Vec3d> points;
  parse_file(file, [&](std::string_view data) {
    MeshBuilder cloud;
    read(data, cloud);
    points = std::move(cloud).finish_points();
  });
  return points;
}

}  // namespace cruor
