#pragma once

#include "io/scene/fields.hpp"
#include "io/scene/scene.hpp"

namespace cruor {

/// A scene as it was given, before any default was filled in. Every change is made to this, so that
/// it means what it would have meant in the file.
struct Scene::Origin {
  std::string file;
  std::string text;  ///< empty once it no longer shows where the values are
  Json root;         ///< after the edits
  MeshLibrary meshes;

  /// The same, to be changed.
  Origin draft() const { return {file, {}, root, meshes}; }

  void edit(const std::vector<std::string>& edits);
  InputError locate(const InputError& error) const;

  /// Reads `values` as they are given, with its meshes. Errors have no file yet.
  codec::SceneFile decode(const Json& values);
};

/// Reads, checks and completes `values`, which by default are the origin's own.
Scene read_origin(Scene::Origin given, const Json* values = nullptr);

/// Without what completion added for its eye, tissues and tools. With an empty directory, files are
/// named as they were given.
Json encode_scene(const Scene& scene, const MeshLibrary& meshes,
                  const std::filesystem::path& directory = {});

/// Has the meshes that a text brings with it go by names that no others have. If the text is a part
/// of a scene, its files get their full paths.
void adopt_meshes(Json& values, const SceneText& text, MeshLibrary& meshes, bool is_part);

Json parse_scene_json(const std::string& text, const std::string& file);

}  // namespace cruor
