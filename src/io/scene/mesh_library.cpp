#include "io/scene/mesh_library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/mesh/read_mesh.hpp"
#include "io/scene/quantity.hpp"
#include "io/scene/unit.hpp"
#include "math/pose.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

// A few bytes of a scene may stand for a large mesh.
constexpr std::size_t max_scene_triangles = 100'000'000, max_cortices = 64;

std::string text_of(Vec3d point) { return fmt::format("{} {} {}", point.x, point.y, point.z); }

/// All that decides the mesh but its file.
std::string treatment_of(const MeshEntry& entry) {
  return fmt::format("{}\n{}\n{}\n{} {}\n{}", entry.unit, entry.part,
                     entry.up == UpAxis::z ? 'z' : 'y', text_of(entry.rotate.axis),
                     entry.rotate.angle, text_of(entry.translate));
}

}  // namespace

MeshLibrary::MeshLibrary(const fs::path& directory, std::map<std::string, Mesh> ready)
    : directory_(fs::absolute(directory / ".")), ready_(std::move(ready)) {}

void MeshLibrary::begin_scene() {
  used_.clear();
  entries_.clear();
  cortices_.clear();
  triangles_ = 0;
}

void MeshLibrary::end_scene() {
  files_.clear();
  std::erase_if(ready_, [&](const auto& entry) { return !used_.contains(entry.first); });
}

Mesh MeshLibrary::load(const MeshEntry& entry, const std::string& place) {
  const std::string key = entry.file + '\n' + treatment_of(entry);
  if (!ready_.contains(key)) ready_.emplace(key, place_mesh(entry, place));
  used_.insert({key, entry.file});
  entries_.emplace(ready_.at(key).surface, entry);
  return counted(ready_.at(key), place);
}

Mesh MeshLibrary::counted(const Mesh& mesh, const std::string& place) {
  if (mesh.surface)
    triangles_ += std::max(mesh.surface->triangles.size(), mesh.surface->vertices.size() / 3);
  if (triangles_ <= max_scene_triangles) return mesh;
  throw InputError(place, fmt::format("takes the scene's meshes over the limit of {} triangles",
                                      max_scene_triangles));
}

/// Only the folder is resolved: the target of a link may lack the extension.
fs::path MeshLibrary::path_of(const MeshEntry& entry) const {
  const fs::path file = directory_ / entry.file;
  return fs::weakly_canonical(file.parent_path()) / file.filename();
}

Mesh MeshLibrary::place_mesh(const MeshEntry& entry, const std::string& place) {
  const std::optional<Unit> scale = parse_unit(entry.unit);
  if (!scale || scale->dimension != kinds::length.dimension) {
    throw InputError(place + ".unit",
                     in_quotes(entry.unit) + R"( is not a unit of length, such as "m" or "mm")");
  }
  check_direction(place + ".rotate.axis", entry.rotate.axis);
  check_point(place + ".translate", entry.translate);

  auto mesh = std::make_shared<TriangleMesh>();
  if (const auto given = ready_.find(entry.file); given != ready_.end()) {
    if (!given->second.surface || treatment_of(entry) == treatment_of({})) return given->second;
    if (!entry.part.empty()) throw InputError(place + ".part", "is only for a mesh from a file");
    *mesh = *given->second.surface;
  } else {
    try {
      const std::pair name{path_of(entry).string(), entry.part};
      if (!files_.contains(name)) files_.emplace(name, read_mesh(name.first, entry.part));
      *mesh = files_.at(name);
    } catch (const InputError& error) {
      throw InputError(place, error.what());
    } catch (const fs::filesystem_error& error) {
      throw InputError(place + ".file", error.code().message());
    }
  }

  const double metres = parse_quantity("1 " + entry.unit, kinds::length);
  const Pose<double> pose{rotation_by(entry.rotate.angle * unit(entry.rotate.axis)),
                          entry.translate};
  for (Vec3d& vertex : mesh->vertices) {
    const Vec3d upright = entry.up == UpAxis::z ? Vec3d{vertex.x, vertex.z, -vertex.y} : vertex;
    vertex = pose.to_world(metres * upright);
  }
  return {mesh};
}

std::string MeshLibrary::adopt(const Mesh& mesh) {
  for (std::size_t number = ready_.size();; ++number) {
    std::string name = fmt::format("<mesh {} from a program>", number);
    if (ready_.emplace(name, mesh).second) return name;
  }
}

void MeshLibrary::know(const Mesh& mesh) {
  if (!entries_.contains(mesh.surface) && !cortices_.contains(mesh.surface))
    entries_.emplace(mesh.surface, MeshEntry{adopt(mesh)});
}

MeshEntry MeshLibrary::entry_of(const Mesh& mesh, const fs::path& directory) const {
  MeshEntry entry = entries_.at(mesh.surface);
  if (directory.empty() || ready_.contains(entry.file)) return entry;
  const fs::path file = path_of(entry);
  const fs::path folder = fs::proximate(file.parent_path(), fs::absolute(directory / "."));
  entry.file = (folder / file.filename()).lexically_normal().generic_string();
  return entry;
}

Mesh MeshLibrary::generate(const CortexEntry& entry, const std::string& place) {
  check_box(place, entry);
  const std::string key =
      fmt::format("cortex\n{}\n{}\n{} {} {}", text_of(entry.min), text_of(entry.max),
                  entry.gyrus_width, entry.sulcus_depth, seed);
  try {
    if (!ready_.contains(key)) {
      ready_.emplace(key, Mesh{std::make_shared<const TriangleMesh>(generate_cortex(
                              {entry, entry.gyrus_width, entry.sulcus_depth, seed}))});
    }
  } catch (const InputError& error) {
    throw InputError(place + '.' + error.place(), error.cause());
  }
  used_.insert(key);
  cortices_.emplace(ready_.at(key).surface, entry);
  if (cortices_.size() > max_cortices)
    throw InputError(place, fmt::format("a scene has at most {} different ones", max_cortices));
  return counted(ready_.at(key), place);
}

const CortexEntry* MeshLibrary::cortex_of(const Mesh& mesh) const {
  const auto found = cortices_.find(mesh.surface);
  return found == cortices_.end() ? nullptr : &found->second;
}

bool MeshLibrary::agrees_with(const MeshLibrary& other) const {
  return std::ranges::all_of(ready_, [&](const auto& own) {
    const auto same = other.ready_.find(own.first);
    return same == other.ready_.end() || is_same_mesh(own.second, same->second);
  });
}

}  // namespace cruor
