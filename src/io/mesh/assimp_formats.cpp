#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <set>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/gltf_checks.hpp"
#include "io/mesh/tidy_obj.hpp"

namespace cruor {
namespace {

using Transform = aiMatrix4x4t<double>;

/// Walks a scene's nodes, and hands over those at or under the chosen part.
struct Collector {
  const aiScene& scene;
  const std::string& part;
  MeshBuilder& builder;
  std::set<std::string> names = {};

  void visit(const aiNode& node, const Transform& parent, bool chosen) {
    const Transform transform = parent * static_cast<Transform>(node.mTransformation);
    const std::string name = node.mName.C_Str();
    const bool made_up =
        name.empty() || name.starts_with(AI_MEMORYIO_MAGIC_FILENAME) || name.starts_with("<STL_");
    if (!made_up) names.insert(name);
    chosen = chosen || name == part;
    if (chosen) {
      for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        add(*scene.mMeshes[mesh], transform);
      }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      visit(*child, transform, chosen);
    }
  }

  void add(const aiMesh& mesh, const Transform& transform) {
    std::vector<double> numbers;
    for (const aiVector3D& local : std::span(mesh.mVertices, mesh.mNumVertices)) {
      const auto point = transform * static_cast<aiVector3t<double>>(local);
      numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
    builder.add_points(numbers);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      numbers.assign(face.mIndices, face.mIndices + face.mNumIndices);
      builder.add_polygon(numbers);
    }
  }
};

/// An atlas has hundreds of parts, so those that share the most letter pairs with `part` go first.
[[noreturn]] void reject_part(const std::string& part, const std::set<std::string>& all) {
  if (all.empty()) reject("there is no part \"{}\": the file has no named parts", part);
  const auto likeness = [wanted = lower_case(part)](const std::string& name) {
    const std::string lower = lower_case(name);
    double shared = 0;
    for (std::size_t i = 0; i + 1 < wanted.size(); ++i) {
      shared += lower.find(wanted.substr(i, 2)) != std::string::npos;
    }
    return shared / static_cast<double>(wanted.size() + name.size());
  };
  std::vector<std::string> names(all.begin(), all.end());
  std::ranges::stable_sort(names, std::greater{}, likeness);
  names.resize(std::min<std::size_t>(names.size(), 8));
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "\"" : ", \"") + name + '"';
  if (names.size() < all.size()) list += fmt::format(" and {} more", all.size() - names.size());
  reject("there is no part \"{}\"; the file has {}", part, list);
}

void collect(const Assimp::Importer& importer, const std::string& part, MeshBuilder& mesh) {
  const aiScene* scene = importer.GetScene();
  if (scene == nullptr)
    reject("the mesh is broken: {}", std::string_view(importer.GetErrorString()).substr(0, 300));
  Collector collector{*scene, part, mesh};
  if (scene->mRootNode != nullptr) collector.visit(*scene->mRootNode, {}, part.empty());
  if (!part.empty() && !collector.names.contains(part)) reject_part(part, collector.names);
}

void read_from_memory(std::string_view data, const char* format, const std::string& part,
                      MeshBuilder& mesh) {
  Assimp::Importer importer;
  importer.ReadFileFromMemory(data.data(), data.size(), 0, format);
  collect(importer, part, mesh);
}

/// Gives assimp one file as it was checked, and the buffers beside it from the disk.
class CheckedFile : public Assimp::DefaultIOSystem {
 public:
  CheckedFile(std::string name, std::string_view data) : name_(std::move(name)), data_(data) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name != name_) return DefaultIOSystem::Open(name, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(data_.data()),
                                      data_.size());
  }

 private:
  std::string name_;
  std::string_view data_;
};

}  // namespace

void read_obj(std::string_view data, const std::string& part, MeshBuilder& mesh) {
  read_from_memory(tidy_obj(data), "obj", part, mesh);
}

void read_stl(std::string_view data, const std::string& part, MeshBuilder& mesh) {
  // Assimp takes a cut-off file that starts with "solid" for a shorter ASCII one.
  const bool whole_binary =
      data.size() >= 84 &&
      84 + 50 * Cursor(data.substr(80), Encoding::little_endian).number(number_type("uint32")) ==
          static_cast<double>(data.size());
  const std::size_t end = data.rfind("endsolid");
  const bool whole_text = end != data.npos && data.find("facet normal", end) == data.npos;
  if (!whole_binary && !whole_text) {
    reject(
        "the file is truncated, or is not STL: it has neither the size that a binary header "
        "declares nor a closing \"endsolid\"");
  }
  if (!whole_binary) data.remove_prefix(data.find_first_not_of(" \t\r\n"));
  read_from_memory(data, "stl", part, mesh);
}

void read_gltf(std::string_view data, const std::filesystem::path& file, const std::string& part,
               MeshBuilder& mesh) {
  const GltfChecks checks(data);
  Assimp::Importer importer;
  importer.SetIOHandler(new CheckedFile(file.string(), data));
  if (const aiScene* scene = importer.ReadFile(file.string(), 0)) checks.check_import(*scene);
  collect(importer, part, mesh);
}

}  // namespace cruor
