#include "io/mesh/gltf_checks.hpp"

#include <assimp/scene.h>

#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

using Json = nlohmann::json;

constexpr int float_components = 5126;
constexpr int separate_triangles = 4;  ///< the other modes with area are strips and fans

/// How many triangles each primitive declares. Assimp keeps neither their order nor their indices.
std::set<std::size_t> declared_triangle_counts(const Json& gltf) {
  std::set<std::size_t> counts;
  for (const Json& mesh : gltf.at("meshes")) {
    for (const Json& primitive : mesh.at("primitives")) {
      const auto position = primitive.at("attributes").at("POSITION").get<std::size_t>();
      const Json& points = gltf.at("accessors").at(position);
      if (points.at("componentType") != float_components || points.at("type") != "VEC3") {
        reject("the points are not three floats; export the mesh without quantized positions");
      }
      const Json& indices = gltf.at("accessors").at(primitive.value("indices", position));
      const auto corners = indices.at("count").get<std::size_t>();
      const bool separate = primitive.value("mode", separate_triangles) == separate_triangles;
      counts.insert(separate ? corners / 3 : corners - 2);
    }
  }
  return counts;
}

}  // namespace

std::string_view gltf_json(std::string_view data) {
  if (!data.starts_with("glTF")) return data;
  const NumberType word = number_type("uint32");
  Cursor cursor(data, Encoding::little_endian);
  cursor.bytes(4);
  if (cursor.number(word) != 2) reject("only version 2 of glTF is supported");
  const std::size_t length = to_count(cursor.number(word));
  std::string_view json;
  for (std::size_t passed = 12; passed < length;) {
    const std::string_view chunk = cursor.bytes(4 + to_count(cursor.number(word)));
    if (chunk.starts_with("JSON")) json = chunk.substr(4);
    passed += 4 + chunk.size();
  }
  return json;
}

void check_gltf_import(std::string_view json, const aiScene& scene) {
  if (scene.mNumMeshes == 0) return;
  std::set<std::size_t> declared;
  try {
    declared = declared_triangle_counts(Json::parse(json));
  } catch (const Json::exception& error) {
    reject("the file is not valid glTF 2: {}", error.what());
  }
  // Draco drops faces with no area when it packs a mesh.
  if (json.find("KHR_draco_mesh_compression") != std::string_view::npos) return;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->mPrimitiveTypes == aiPrimitiveType_TRIANGLE && !declared.contains(mesh->mNumFaces)) {
      reject("a face of {} uses a point that is out of range", excerpt(mesh->mName.C_Str()));
    }
  }
}

}  // namespace cruor
