#include "io/output/output_folder.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>
#include <set>
#include <vector>

#include "world/input_error.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

constexpr const char* partial_name = ".cruor-partial";
constexpr std::string_view manifest_heading = "Cruor wrote these files: size, CRC-32, name";

uLong extend_checksum(uLong checksum, std::string_view bytes) {
  return crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string manifest_line(std::uintmax_t size, uLong checksum, const std::string& name) {
  return fmt::format("{} {:08x} {}", size, checksum, name);
}

std::string manifest_line_of(const fs::path& directory, const std::string& name) {
  std::ifstream file(directory / name, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  uLong checksum = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    checksum = extend_checksum(checksum, std::string_view(block).substr(0, file.gcount()));
  }
  return manifest_line(fs::file_size(directory / name), checksum, name);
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

/// `subject` is the file that an error names.
void put(const fs::path& path, std::ios::openmode mode, std::string_view bytes,
         const fs::path& subject) {
  std::ofstream file(path, mode | std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + subject.string());
  }
}

}  // namespace

OutputFolder::OutputFolder(fs::path directory, const fs::path& scene_file,
                           const OutputNames& claimed)
    : directory_(std::move(directory)), manifest_(directory_ / claimed.manifest) {
  const std::set<std::string> written = read_manifest(manifest_);
  const std::vector<std::string> names = output_names_in(directory_, claimed);
  for (const std::string& name : names) {
    const fs::path file = directory_ / name;
    std::error_code ignored;
    if (fs::equivalent(file, scene_file, ignored)) {
      refuse(file, "the run would overwrite its own scene");
    }
    if (type_of(file) != fs::file_type::regular ||
        !written.contains(manifest_line_of(directory_, name))) {
      refuse(file, "no run wrote this, or it has been edited since, and it is in the run's way");
    }
  }

  // The manifest goes last, so that a run killed here leaves nothing unlisted.
  for (const std::string& name : names) fs::remove(directory_ / name);
  for (const std::string& folder : claimed.folders) {
    std::error_code not_empty;
    fs::remove(directory_ / folder, not_empty);
  }
  fs::remove(directory_ / partial_name);
  put(manifest_, std::ios::trunc, fmt::format("{}\n", manifest_heading), manifest_);
}

void OutputFolder::write(const std::string& name, std::string_view contents) const {
  const fs::path partial = directory_ / partial_name;
  const fs::path target = directory_ / name;
  try {
    put(partial, std::ios::trunc, contents, target);
    // A file is listed before it appears, and its older versions stay listed. So wherever the
    // process is killed, the manifest covers the folder.
    const std::string line = manifest_line(contents.size(), extend_checksum(0, contents), name);
    put(manifest_, std::ios::app, line + '\n', target);
    fs::create_directories(target.parent_path());
    fs::rename(partial, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

}  // namespace cruor
