#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What the program needs from POSIX, apart from child_process.hpp.
namespace cruor {

bool stderr_is_terminal();

/// The bytes of memory that the process holds now.
double resident_memory();

/// What a shell would make of a pattern with wildcards.
std::vector<std::filesystem::path> files_matching(const std::string& pattern);

/// Keeps other runs out of a folder until it is destroyed, or the process ends in any way.
class FolderLock {
 public:
  /// Creates the folder if need be. Throws InputError if it cannot, or another run has it.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace cruor
