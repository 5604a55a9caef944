#pragma once

#include <string_view>

struct aiScene;

// What assimp 5.2 lets through in glTF files. Both functions throw InputError.
namespace cruor {

/// The JSON of a glTF or GLB file. It checks a GLB's chunk lengths, which assimp allocates unseen.
std::string_view gltf_json(std::string_view data);

/// Assimp takes quantized points for floats, and silently drops a face whose index is out of range,
/// which would leave a hole for liquid to run through.
void check_gltf_import(std::string_view json, const aiScene& scene);

}  // namespace cruor
