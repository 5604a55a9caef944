#include "io/mesh/read_mesh.hpp"

#include <fstream>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"

namespace cruor {
namespace {

std::string contents_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) reject("cannot read the file: {}", error.message());
  if (size == 0) reject("the file is empty");
  if (size > max_file_bytes) reject("the file is over the limit of {} MiB", max_file_bytes >> 20);
  std::string data(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(data.data(), std::ssize(data))) {
    reject("cannot read the file: {}", std::generic_category().message(errno));
  }
  return data;
}

TriangleMesh read_any_format(const std::filesystem::path& file, const std::string& part) {
  const std::string contents = contents_of(file);
  std::string_view data = contents;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (data.starts_with(byte_order_mark)) data.remove_prefix(byte_order_mark.size());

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
  try {
    return read_any_format(file, part);
  } catch (const InputError& error) {
    throw InputError(file.string(), error.cause());
  }
}

}  // namespace cruor
