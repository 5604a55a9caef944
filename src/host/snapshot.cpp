#include "host/snapshot.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <bit>
#include <utility>

#include "io/mesh/file_contents.hpp"
#include "io/output/whole_file.hpp"
#include "io/scene/scene_changes.hpp"
#include "world/saved_state.hpp"

namespace cruor {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_bytes = 24, most_bytes = std::size_t{16} << 30;

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

template <class Number>
std::string_view bytes_of(const Number& number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string_view take(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size()) throw InputError("", "is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Number>
Number take(std::string_view& bytes) {
  Number number{};
  std::memcpy(&number, take(bytes, sizeof number).data(), sizeof number);
  return number;
}

/// A mesh that goes by several names is kept once.
void exchange(const Archive& archive, PackedScene& scene) {
  archive.value("name", scene.name)
      .value("directory", scene.directory)
      .value("given", scene.given)
      .value("completed", scene.completed)
      .require((scene.name + scene.directory).find('\0') == std::string::npos, "name");
  std::map<const TriangleMesh*, std::string> first_names;
  auto entry = scene.meshes.begin();
  for (int k = 0;; ++k) {
    const Archive own = archive["meshes"][std::to_string(k)];
    if (archive.is_reading() ? own.is_missing() : entry == scene.meshes.end()) return;
    std::string name, same_as;
    TriangleMesh mesh;
    if (!archive.is_reading()) {
      name = entry->first;
      const auto [first, is_new] = first_names.emplace(entry->second.surface.get(), name);
      if (is_new) mesh = *entry->second.surface;
      if (!is_new) same_as = first->second;
      ++entry;
    }
    own.value("name", name)
        .value("same_as", same_as)
        .values("vertices", mesh.vertices)
        .values("triangles", mesh.triangles);
    if (!archive.is_reading()) continue;
    own.require(same_as.empty() || scene.meshes.contains(same_as), "same_as");
    scene.meshes[name] = same_as.empty()
                             ? Mesh{std::make_shared<const TriangleMesh>(std::move(mesh))}
                             : scene.meshes.at(same_as);
  }
}

StateArrays arrays_in(std::string_view bytes) {
  if (bytes.substr(0, snapshot_magic.size()) != snapshot_magic.substr(0, bytes.size()))
    throw InputError("", "is not a Cruor snapshot");
  take(bytes, snapshot_magic.size());
  if (const auto version = take<std::uint32_t>(bytes); version != format_version) {
    throw InputError("", fmt::format("is a snapshot of format {}, and this Cruor reads format {}",
                                     version, format_version));
  }
  const auto checksum = take<std::uint32_t>(bytes);
  const auto length = take<std::uint64_t>(bytes);
  if (bytes.size() < length)
    throw InputError("", fmt::format("is cut short by {} bytes", length - bytes.size()));
  if (bytes.size() > length || checksum_of(bytes) != checksum)
    throw InputError("", "is damaged: it does not match its checksum");
  StateArrays arrays;
  while (!bytes.empty()) {
    const std::string_view path = take(bytes, take<std::uint64_t>(bytes));
    arrays.emplace(path, take(bytes, take<std::uint64_t>(bytes)));
  }
  return arrays;
}

}  // namespace

double time_of(const Snapshot& snapshot) { return time_of(snapshot.state->arrays); }

std::string encode_snapshot(const Snapshot& snapshot) {
  StateArrays scene_arrays;
  PackedScene packed = pack_scene(snapshot.scene);
  exchange(Archive::writing(scene_arrays)["scene"], packed);

  std::string bytes(header_bytes, '\0');
  for (const StateArrays* arrays : {&std::as_const(scene_arrays), &snapshot.state->arrays}) {
    for (const auto& [path, array] : *arrays) {
      bytes.append(bytes_of<std::uint64_t>(path.size())).append(path);
      bytes.append(bytes_of<std::uint64_t>(array.size())).append(array);
    }
  }
  const std::string_view body = std::string_view(bytes).substr(header_bytes);
  const std::string header = std::string(snapshot_magic)
                                 .append(bytes_of(format_version))
                                 .append(bytes_of(checksum_of(body)))
                                 .append(bytes_of<std::uint64_t>(body.size()));
  bytes.replace(0, header_bytes, header);
  return bytes;
}

Snapshot decode_snapshot(std::string_view bytes, const std::string& name) {
  try {
    auto state = std::make_shared<SavedState>(SavedState{{}, arrays_in(bytes)});
    PackedScene packed;
    exchange(Archive::reading(state->arrays)["scene"], packed);
    Archive::writing(state->arrays)["scene"].forget();
    Scene scene = unpack_scene(packed);
    time_of(state->arrays);
    state->definition = scene.world;
    return {std::move(scene), std::move(state)};
  } catch (const InputError& error) {
    throw InputError(name, error.what());
  }
}

void write_snapshot(const std::filesystem::path& file, const Snapshot& snapshot) {
  replace_file(file, encode_snapshot(snapshot));
}

Snapshot read_snapshot(const std::filesystem::path& file) {
  std::string bytes;
  try {
    bytes = contents_of(file, most_bytes);
  } catch (const InputError& error) {
    throw InputError(file.string(), error.cause());
  }
  return decode_snapshot(bytes, file.string());
}

}  // namespace cruor
