#include "io/mesh/file_contents.hpp"

#include <fstream>

#include "io/mesh/file_limits.hpp"

namespace cruor {

std::string contents_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) reject("cannot read the file: {}", error.message());
  if (size == 0) reject("the file is empty");
  if (size > max_file_bytes) reject("the file is over the limit of {} MiB", max_file_bytes >> 20);
  std::string data(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(data.data(), std::ssize(data))) {
    reject("cannot read the file: {}", std::generic_category().message(errno));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (data.starts_with(byte_order_mark)) data.erase(0, byte_order_mark.size());
  return data;
}

}  // namespace cruor
