#pragma once

#include <filesystem>

// All that the program needs from POSIX.
namespace cruor {

bool stderr_is_terminal();

/// The bytes of memory that the process holds now.
double resident_memory();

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
