#include "io/mesh/read_mesh.hpp"

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_contents.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"

namespace cruor {
namespace {

TriangleMesh read_any_format(std::string_view data, const std::filesystem::path& file,
                             const std::string& part) {
  const std::string extension = lower_case(file.extension().string());
  MeshBuilder mesh;
  if (extension == ".obj") {
    read_obj(data, part, mesh);
  } else if (extension == ".stl") {
    read_stl(data, part, mesh);
  } else if (extension == ".gltf" || extension == ".glb") {
    read_gltf(data, file, part, mesh);
  } else if (extension != ".ply" && extension != ".vtk" && extension != ".vtp") {
    reject("unknown mesh format; use .obj, .stl, .ply, .gltf, .glb, .vtk or .vtp");
  } else if (!part.empty()) {
    reject("there is no part \"{}\": a {} file has no named parts", part, extension);
  } else if (extension == ".ply") {
    read_ply(data, mesh);
  } else if (extension == ".vtk") {
    read_legacy_polydata(data, mesh);
  } else {
    read_xml_polydata(data, mesh);
  }
  return std::move(mesh).finish();
}

}  // namespace

TriangleMesh read_mesh(const std::filesystem::path& file, const std::string& part) {
  TriangleMesh mesh;
  parse_file(file, [&](std::string_view data) { mesh = read_any_format(data, file, part); });
  return mesh;
}

}  // namespace cruor
