#include "io/mesh/read_particles.hpp"

#include "io/mesh/file_contents.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/vtk_legacy.hpp"
#include "io/mesh/vtk_xml.hpp"

namespace cruor {
namespace {

void read_legacy_points(std::string_view data, MeshBuilder& cloud) {
  LegacyVtk file(data);
  if (file.dataset() != "unstructured_grid" && file.dataset() != "polydata") {
    reject("the data set is {}; particles come as an unstructured grid or polydata",
           excerpt(file.dataset()));
  }
  if (const std::string section = file.next_section(); section != "points") {
    reject("the file is truncated or broken: expected POINTS, but found {}", excerpt(section));
  }
  cloud.add_points(file.points());
}

void read_xml_points(std::string_view data, MeshBuilder& cloud) {
  const XmlVtk file(data);
  const std::string type = file.root().attribute("type").value();
  if (type != "UnstructuredGrid" && type != "PolyData") {
    reject("the data set is {}; particles come as an UnstructuredGrid or PolyData", excerpt(type));
  }
  const pugi::xml_node dataset = file.root().child(type.c_str());
  if (!dataset) reject("the file has no {} element", type);
  for (const pugi::xml_node piece : dataset.children("Piece")) cloud.add_points(file.points(piece));
}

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
  try {
    const Reader read = reader_for(file);
    if (read == nullptr) reject("unknown particle format; use .ply, .vtk, .vtu or .vtp");
    MeshBuilder cloud;
    read(contents_of(file), cloud);
    return std::move(cloud).finish_points();
  } catch (const InputError& error) {
    throw InputError(file.string(), error.cause());
  }
}

}  // namespace cruor
