#include "io/output/whole_file.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "backend/system.hpp"
#include "world/input_error.hpp"

namespace cruor {

namespace fs = std::filesystem;

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) return;
  throw InputError(folder.string(),
                   "cannot make the folder: " + error.message() + "; choose another with --out");
}

void require_writable(const fs::path& path) {
  const std::error_code refusal = write_refusal(path);
  if (!refusal || refusal == std::errc::no_such_file_or_directory) return;
  throw InputError(path.string(), "cannot be written: " + refusal.message() +
                                      "; change its permissions, or choose another with --out");
}

void put_bytes(const fs::path& path, std::ios::openmode mode, std::string_view bytes,
               const fs::path& subject) {
  std::ofstream file(path, mode | std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write " + subject.string());
  }
}

void replace_file(const fs::path& file, std::string_view contents) {
  // Under a shared name, one writer could rename the half-written file of another.
  std::random_device random;
  const PartialFile partial(file.parent_path() /
                            fmt::format(".cruor-partial-{:08x}{:08x}", random(), random()));
  put_bytes(partial.path(), std::ios::trunc, contents, file);
  fs::rename(partial.path(), file);
}

fs::path unused_name(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path name = file.parent_path() / fmt::format("{}-{:03}{}", file.stem().string(), number,
                                                     file.extension().string());
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

}  // namespace cruor
