#include "live/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "io/scene/json.hpp"
#include "math/random.hpp"

namespace cruor {
namespace {

constexpr std::array<std::string_view, 6> watching_keys = {"duration", "frame_rate", "probes",
                                                           "surface",  "cameras",    "lights"};

class Digest {
 public:
  /// `depth` is 0 for the scene, 1 for its lists, and 2 for their entries.
  void add(const Json& value, int depth) {
    add(value.key);
    add(value.text);
    for (const Json& child : value.children) {
      const bool is_left_out = (depth == 0 && std::ranges::count(watching_keys, child.key) > 0) ||
                               (depth == 2 && child.key == "appearance") ||
                               (value.key == "mesh" && child.key == "file");
      if (!is_left_out) add(child, depth + 1);
    }
  }

  template <class Entry>
  void add_meshes(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      const auto* mesh = std::get_if<Mesh>(&entry.shape);
      if (mesh == nullptr) continue;
      for (const auto& corners : mesh->surface->triangles) {
        for (const std::uint32_t corner : corners) add(mesh->surface->vertices[corner]);
      }
    }
  }

  std::string text() const { return fmt::format("{:016x}", bits_); }

 private:
  void add(std::uint64_t word) { bits_ = scramble(bits_ ^ word); }

  void add(Vec3d point) {
    for (int axis = 0; axis < 3; ++axis) add(std::bit_cast<std::uint64_t>(point[axis]));
  }

  void add(const std::string& text) {
    add(text.size());
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  }

  std::uint64_t bits_ = 0;
};

}  // namespace

std::string fingerprint_of(const Scene& scene) {
  Digest digest;
  digest.add(parse_json(write_scene(scene, ".")), 0);
  digest.add_meshes(scene.world.solids);
  digest.add_meshes(scene.world.fluids);
  digest.add_meshes(scene.world.drains);
  return digest.text();
}

}  // namespace cruor
