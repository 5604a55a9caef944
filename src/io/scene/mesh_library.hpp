#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "tissue/anatomy.hpp"
#include "world/definition.hpp"

namespace cruor {

enum class UpAxis { y, z };

/// A mesh as a scene names it.
struct MeshEntry {
  std::string file;
  std::string unit = "m";
  std::string part;
  UpAxis up = UpAxis::y;
  AxisAngle rotate;
  Vec3d translate{};
};

/// A generated cortex as a scene names it.
struct CortexEntry : Box {
  double gyrus_width = CortexDefinition{}.gyrus_width;
  double sulcus_depth = CortexDefinition{}.sulcus_depth;
};

/// The meshes of one scene, and how each was named. A copy serves a changed scene: an entry that is
/// the same gives the very same mesh, and no file is read for it.
class MeshLibrary {
 public:
  /// Files are named from `directory`.
  explicit MeshLibrary(const std::filesystem::path& directory,
                       std::map<std::string, Mesh> ready = {});

  /// A scene is read between these two. Meshes that it does not use are freed.
  void begin_scene();
  void end_scene();

  /// The mesh in metres and world coordinates. `place` is the entry's path, for errors.
  Mesh load(const MeshEntry& entry, const std::string& place);
  Mesh generate(const CortexEntry& entry, const std::string& place);

  /// Gives a program's own mesh a name, which an entry may have as its file.
  std::string adopt(const Mesh& mesh);
  /// Sees to it that a mesh has an entry.
  void know(const Mesh& mesh);

  /// The entry that `mesh` was loaded from. Its file is named from `directory`, or as it was given
  /// if that is empty.
  MeshEntry entry_of(const Mesh& mesh, const std::filesystem::path& directory) const;

  /// Null if the mesh was not generated.
  const CortexEntry* cortex_of(const Mesh& mesh) const;

  /// Whether the entries that both have give equal meshes.
  bool agrees_with(const MeshLibrary& other) const;

  const std::filesystem::path& directory() const { return directory_; }
  const std::map<std::string, Mesh>& ready() const { return ready_; }

  std::uint64_t seed = 0;  ///< of what is generated

 private:
  std::filesystem::path path_of(const MeshEntry& entry) const;
  Mesh place_mesh(const MeshEntry& entry, const std::string& place);
  Mesh counted(const Mesh& mesh, const std::string& place);

  std::filesystem::path directory_;
  std::map<std::string, Mesh> ready_;  ///< by an entry's values, or by a name from `adopt`
  std::set<std::string> used_;
  std::size_t triangles_ = 0;  ///< of the scene so far, with a mesh counted at each use
  std::map<std::pair<std::string, std::string>, TriangleMesh> files_;  ///< by file and part
  std::map<std::shared_ptr<const TriangleMesh>, MeshEntry> entries_;
  std::map<std::shared_ptr<const TriangleMesh>, CortexEntry> cortices_;
};

}  // namespace cruor
