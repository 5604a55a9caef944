#pragma once

#include <cstddef>
#include <set>
#include <string_view>

struct aiScene;

namespace cruor {

/// What assimp 5.2 lets through in glTF and GLB files. Both members throw InputError.
class GltfChecks {
 public:
  /// Refuses what would take assimp's stack, time or memory, and what it would misread: it takes
  /// quantized points for floats, and ignores a transform with the wrong count of numbers.
  explicit GltfChecks(std::string_view data);

  /// Assimp silently drops a face whose index is out of range, which would leave a hole for liquid
  /// to run through.
  void check_import(const aiScene& scene) const;

 private:
  /// Of each primitive. Assimp keeps neither their order nor their indices.
  std::set<std::size_t> triangle_counts_;
  bool has_draco_ = false;
};

}  // namespace cruor
