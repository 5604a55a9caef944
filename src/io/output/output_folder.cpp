#include "io/output/output_folder.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <vector>

#include "world/input_error.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

constexpr const char* partial_name = ".cruor-partial";
constexpr const char* stream_name = ".cruor-stream";
constexpr std::string_view manifest_heading = "Cruor wrote these files: size, CRC-32, name";

uLong extend_checksum(uLong checksum, std::string_view bytes) {
  return crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string manifest_line(std::uintmax_t size, uLong checksum, const std::string& name) {
  return fmt::format("{} {:08x} {}", size, checksum, name);
}

std::string manifest_line_of(const fs::path& path, const std::string& name) {
  std::ifstream file(path, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  uLong checksum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    checksum = extend_checksum(checksum, std::string_view(block).substr(0, file.gcount()));
  }
  return manifest_line(fs::file_size(path), checksum, name);
}

[[noreturn]] void refuse(const fs::path& file, const std::string& cause) {
  throw InputError(file.string(), cause + "; move it, or choose another folder with --out");
}

/// A link is never followed: what it points to is not the run's.
fs::file_type type_of(const fs::path& path) { return fs::symlink_status(path).type(); }

bool is_there(const fs::path& path) { return type_of(path) != fs::file_type::not_found; }

std::set<std::string> read_manifest(const fs::path& path) {
  std::set<std::string> lines;
  if (!is_there(path)) return lines;
  if (type_of(path) != fs::file_type::regular) refuse(path, "this is not a run's manifest");
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) {
    // A full disk may have cut the heading short.
    if (lines.empty() && !manifest_heading.starts_with(line)) {
      refuse(path, "this is not a run's manifest");
    }
    lines.insert(line);
  }
  return lines;
}

/// All that a reader of the folder would take for a run's output. File browsers leave hidden files
/// everywhere, and those pass for nothing.
std::vector<std::string> output_names_in(const fs::path& directory, const OutputNames& claimed) {
  std::vector<std::string> names;
  for (const std::string& name : claimed.files) {
    if (is_there(directory / name)) names.emplace_back(name);
  }
  for (const std::string& folder : claimed.folders) {
    if (type_of(directory / folder) == fs::file_type::directory) {
      for (const fs::directory_entry& entry : fs::directory_iterator(directory / folder)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.')) names.push_back(fmt::format("{}/{}", folder, name));
      }
    } else if (is_there(directory / folder)) {
      names.emplace_back(folder);
    }
  }
  return names;
}

/// The last number in a name, or 0.
std::uint64_t frame_of(const std::string& name) {
  constexpr const char* digits = "0123456789";
  const std::string stem = fs::path(name).stem().string();
  const std::size_t first = stem.find_last_not_of(digits, stem.find_last_of(digits)) + 1;
  return std::strtoull(stem.c_str() + first, nullptr, 10);
}

}  // namespace

OutputFolder::OutputFolder(fs::path directory, const fs::path& scene_file,
                           const OutputNames& claimed, std::uint64_t first_frame)
    : directory_(std::move(directory)), manifest_(directory_ / claimed.manifest) {
  require_writable(directory_);
  const std::set<std::string> written = read_manifest(manifest_);
  const std::vector<std::string> names = output_names_in(directory_, claimed);
  for (const std::string& name : names) {
    const fs::path file = directory_ / name;
    std::error_code ignored;
    if (fs::equivalent(file, scene_file, ignored)) {
      refuse(file, "the run would overwrite its own scene");
    }
    if (type_of(file) != fs::file_type::regular ||
        !written.contains(manifest_line_of(file, name))) {
      refuse(file, "no run wrote this, or it has been edited since, and it is in the run's way");
    }
  }
  require_writable(manifest_);
  for (const std::string& folder : claimed.folders) require_writable(directory_ / folder);

  // The manifest goes last, so that a run killed here leaves nothing unlisted.
  for (const std::string& name : names) {
    if (frame_of(name) >= first_frame) fs::remove(directory_ / name);
  }
  for (const std::string& folder : claimed.folders) {
    std::error_code not_empty;
    fs::remove(directory_ / folder, not_empty);
  }
  fs::remove(directory_ / partial_name);
  fs::remove(directory_ / stream_name);
  if (first_frame > 0) return;
  put_bytes(manifest_, std::ios::trunc, manifest_heading, manifest_);
}

void OutputFolder::write(const std::string& name, std::string_view contents) const {
  const PartialFile partial(directory_ / partial_name);
  put_bytes(partial.path(), std::ios::trunc, contents, directory_ / name);
  publish(partial, name, manifest_line(contents.size(), extend_checksum(0, contents), name));
}

PartialFile OutputFolder::stream() const { return PartialFile(directory_ / stream_name); }

void OutputFolder::adopt(const PartialFile& file, const std::string& name) const {
  publish(file, name, manifest_line_of(file.path(), name));
}

// A file is listed before it appears, and its older versions stay listed. So wherever the process
// is killed, the manifest covers the folder. A line's break comes before it, as a full disk may
// have cut the last one short.
void OutputFolder::publish(const PartialFile& file, const std::string& name,
                           const std::string& line) const {
  const fs::path target = directory_ / name;
  put_bytes(manifest_, std::ios::app, '\n' + line, target);
  fs::create_directories(target.parent_path());
  fs::rename(file.path(), target);
}

}  // namespace cruor
