#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cruor {

struct Conversion {
  std::filesystem::path particles, mesh;
};

/// Finds the particle files that `inputs` name, as files, folders or patterns, and names a mesh for
/// each after `out`. Throws InputError if there are none, or if a mesh would replace an input or
/// another mesh.
std::vector<Conversion> plan_conversions(const std::vector<std::string>& inputs,
                                         const std::filesystem::path& out);

}  // namespace cruor
