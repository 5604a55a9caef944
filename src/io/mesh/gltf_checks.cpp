#include "io/mesh/gltf_checks.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

using Json = nlohmann::json;

constexpr int float_components = 5126;
constexpr int separate_triangles = 4;  ///< the other modes with area are strips and fans
constexpr std::size_t max_depth = 256;
constexpr std::size_t max_placements = 1'000'000;

/// It checks a GLB's chunk lengths, which assimp allocates unseen.
std::string_view json_of(std::string_view data) {
  if (!data.starts_with("glTF")) return data;
  const NumberType word = number_type("uint32");
  Cursor cursor(data, Encoding::little_endian);
  cursor.bytes(4);
  if (cursor.number(word) != 2) reject("only version 2 of glTF is supported");
  const std::size_t length = to_count(cursor.number(word));
  std::string_view json;
  for (std::size_t passed = 12; passed < length;) {
    const std::string_view chunk = cursor.bytes(4 + to_count(cursor.number(word)));
    if (passed == 12 && chunk.starts_with("JSON")) json = chunk.substr(4);
    passed += 4 + chunk.size();
  }
  return json;
}

void check_nesting(const Json& value, std::size_t depth = 1) {
  if (!value.is_structured()) return;
  require_at_most(depth, max_depth, "levels in the JSON");
  for (const Json& child : value) check_nesting(child, depth + 1);
}

/// A list that may be left out.
std::span<const Json> list_in(const Json& object, const char* key) {
  if (!object.contains(key)) return {};
  return object.at(key).get_ref<const Json::array_t&>();
}

std::set<std::size_t> declared_triangle_counts(const Json& gltf) {
  std::set<std::size_t> counts;
  std::size_t all_points = 0, all_corners = 0;
  for (const Json& mesh : list_in(gltf, "meshes")) {
    for (const Json& primitive : mesh.at("primitives")) {
      const auto position = primitive.at("attributes").at("POSITION").get<std::size_t>();
      const Json& points = gltf.at("accessors").at(position);
      if (points.at("componentType") != float_components || points.at("type") != "VEC3") {
        reject("the points are not three floats; export the mesh without quantized positions");
      }
      const Json& indices = gltf.at("accessors").at(primitive.value("indices", position));
      const std::size_t corners = to_count(indices.at("count"));
      require_at_most(all_points += to_count(points.at("count")), max_points, "points");
      require_at_most((all_corners += corners) / 3, max_triangles, "triangles");
      const bool separate = primitive.value("mode", separate_triangles) == separate_triangles;
      counts.insert(separate ? corners / 3 : corners - 2);
    }
  }
  return counts;
}

/// Assimp recurses through the nodes, and copies one for each parent that names it.
class NodeTree {
 public:
  explicit NodeTree(const Json& gltf) : gltf_(gltf), branches_(list_in(gltf, "nodes").size()) {}

  void check() {
    for (std::size_t node = 0; node < branches_.size(); ++node) branch_of(node, 1);
    for (const Json& scene : list_in(gltf_, "scenes")) {
      Branch root;
      for (const Json& node : list_in(scene, "nodes")) root.add(branch_of(node, 1));
    }
  }

 private:
  struct Branch {
    std::size_t height = 0, placements = 0;

    void add(const Branch& child) {
      height = std::max(height, child.height + 1);
      require_at_most(placements += child.placements, max_placements, "nodes and primitives");
    }
  };

  static void check_transform(const Json& node, std::size_t index) {
    for (const auto& [key, size] :
         {std::pair{"translation", 3U}, {"rotation", 4U}, {"scale", 3U}, {"matrix", 16U}}) {
      if (!node.contains(key)) continue;
      const std::span<const Json> numbers = list_in(node, key);
      if (numbers.size() != size || !std::ranges::all_of(numbers, &Json::is_number)) {
        reject("the {} of node {} is not {} numbers", key, index, size);
      }
    }
  }

  Branch branch_of(std::size_t index, std::size_t depth) {
    const Json& node = gltf_.at("nodes").at(index);
    Branch& branch = branches_[index];
    if (depth + branch.height > max_depth) {
      reject("nodes are nested more than {} deep, or one lies inside itself", max_depth);
    }
    if (branch.placements > 0) return branch;
    check_transform(node, index);
    Branch whole{0, 1};
    if (node.contains("mesh")) {
      const Json& mesh = gltf_.at("meshes").at(node.at("mesh").get<std::size_t>());
      whole.placements += mesh.at("primitives").size();
    }
    for (const Json& child : list_in(node, "children")) whole.add(branch_of(child, depth + 1));
    return branch = whole;
  }

  const Json& gltf_;
  std::vector<Branch> branches_;  ///< with no placements until visited
};

}  // namespace

GltfChecks::GltfChecks(std::string_view data) {
  const std::string_view json = json_of(data);
  has_draco_ = json.find("KHR_draco_mesh_compression") != std::string_view::npos;
  try {
    const Json gltf = Json::parse(json);
    check_nesting(gltf);
    triangle_counts_ = declared_triangle_counts(gltf);
    NodeTree(gltf).check();
  } catch (const Json::exception& error) {
    // The library's message starts with its own code, and may end with any bytes of the file.
    const std::string_view cause = error.what();
    const std::size_t start = cause.find("] ") + 2;
    reject("the file is not valid glTF 2: {}",
           cause.substr(0, cause.find("; last read")).substr(start, 300));
  }
}

void GltfChecks::check_import(const aiScene& scene) const {
  // Draco drops faces with no area when it packs a mesh.
  if (has_draco_) return;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->mPrimitiveTypes == aiPrimitiveType_TRIANGLE &&
        !triangle_counts_.contains(mesh->mNumFaces)) {
      reject("a face of {} uses a point that is out of range", excerpt(mesh->mName.C_Str()));
    }
  }
}

}  // namespace cruor
