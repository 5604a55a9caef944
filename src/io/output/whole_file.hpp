#pragma once

#include <filesystem>
#include <ios>
#include <string_view>

namespace cruor {

/// Makes a folder and its parents, unless they are there. Throws InputError.
void make_folder(const std::filesystem::path& folder);

/// Throws InputError if this file or folder is there, and may not be written.
void require_writable(const std::filesystem::path& path);

/// Throws std::system_error, which names `subject`.
void put_bytes(const std::filesystem::path& path, std::ios::openmode mode, std::string_view bytes,
               const std::filesystem::path& subject);

/// Gives `file` these contents in one step, by way of a hidden file beside it.
void replace_file(const std::filesystem::path& file, std::string_view contents);

/// For "a/b.png", the first of "a/b-001.png", "a/b-002.png"... that is not there.
std::filesystem::path unused_name(const std::filesystem::path& file);

/// A file that is on its way to a final name. It is removed if it does not get there.
class PartialFile {
 public:
  explicit PartialFile(std::filesystem::path path) : path_(std::move(path)) { remove(); }
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() { remove(); }

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  std::filesystem::path path_;
};

}  // namespace cruor
