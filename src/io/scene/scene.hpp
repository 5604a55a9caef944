#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "render/look.hpp"
#include "surface/surface_mesh.hpp"
#include "world/definition.hpp"
#include "world/input_error.hpp"

namespace cruor {

/// A scene file, read and checked.
struct Scene {
  WorldDefinition world;  ///< already completed
  double duration = 1;    ///< s
  double frame_rate = 30;
  SurfaceOptions surface;

  /// Where each value came from, and how each mesh was named.
  struct Origin;
  std::shared_ptr<const Origin> origin;

  Look look;
};

/// Reads a scene and its meshes, after applying `edits`, each of the form PATH=VALUE.
/// Throws InputError, which names the file, the place and the cause.
Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& edits = {});

/// A scene, or a part of one, that a program holds in memory.
struct SceneText {
  std::string json;
  std::string name = "scene";       ///< what messages call it
  std::filesystem::path directory;  ///< that its files are named from; by default the current one
  std::map<std::string, Mesh> meshes;  ///< what a mesh's "file" may name in place of a file
};

Scene parse_scene(const SceneText& text, const std::vector<std::string>& edits = {});

/// The file that it was read from, or what else messages call it.
std::string name_of(const Scene& scene);

/// Adds the file and line to an error that the engine raised about this scene's definition.
InputError locate(const Scene& scene, const InputError& error);

/// Does `action`, and locates any such error.
template <class Action>
auto locating(const Scene& scene, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw locate(scene, error);
  }
}

/// The scene as JSON with every default filled in, for a file in `directory`. Reading it back gives
/// the same scene, bit for bit.
std::string write_scene(const Scene& scene, const std::filesystem::path& directory);

/// The JSON Schema of a scene file.
std::string scene_schema();

}  // namespace cruor
