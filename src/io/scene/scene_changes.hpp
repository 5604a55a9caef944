#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/scene/scene.hpp"

// Scenes that change while their worlds run. Each function throws InputError, and takes a scene
// that has been read or completed.
namespace cruor {

/// Checks and completes a scene that a program has filled in or changed.
Scene complete_scene(Scene scene);

/// The scene with no default filled in, for a program to change and complete again.
Scene as_given(const Scene& scene);

/// The scene after `edits`, each of the form PATH=VALUE.
Scene edit_scene(const Scene& scene, const std::vector<std::string>& edits);

/// The scene with the entries of a part, such as {"tools": [...]}, after its own.
Scene extend_scene(const Scene& scene, const SceneText& part);

/// The scene of a world that was made from it, and has since been given other values.
Scene follow_world(const Scene& scene, const WorldDefinition& world);

bool has_same_world(const Scene& a, const Scene& b);
bool has_same_look(const Scene& a, const Scene& b);

/// A scene that needs no other file.
struct PackedScene {
  std::string name, directory;
  std::string given, completed;  ///< JSON
  std::map<std::string, Mesh> meshes;
};

PackedScene pack_scene(const Scene& scene);
Scene unpack_scene(const PackedScene& packed);

}  // namespace cruor
