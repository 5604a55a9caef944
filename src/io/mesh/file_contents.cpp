#include "io/mesh/file_contents.hpp"

#include <fstream>

namespace cruor {
namespace {

/// In a scene, "meshes\new.obj" holds a line feed, and "meshes\top.obj" a tab.
bool has_backslashes(const std::filesystem::path& file) {
  return file.generic_string().find_first_of("\\\b\f\n\r\t") != std::string::npos;
}

/// What is wrong with a file that was refused, if its first bytes tell.
const char* saving_mistake(std::string_view data) {
  if (data.starts_with("\xFF\xFE") || data.starts_with("\xFE\xFF")) {
    return "the file is UTF-16 text; save it as UTF-8";
  }
  if (data.starts_with("version https://git-lfs")) {
    return "this is a Git LFS pointer, not the file; fetch it with \"git lfs pull\"";
  }
  if (data.starts_with("ply\rformat") ||
      (data.starts_with("# vtk") && data.find('\r') != data.npos && data.find('\n') == data.npos)) {
    return "the lines end in a carriage return alone; save the file with Unix or Windows line ends";
  }
  return nullptr;
}

}  // namespace

std::string contents_of(const std::filesystem::path& file, std::size_t limit) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) {
    reject("cannot read the file: {}{}", error.message(),
           has_backslashes(file) ? "; put / between folders, not a backslash" : "");
  }
  if (size == 0) reject("the file is empty");
  if (size > limit) reject("the file is over the limit of {} MiB", limit >> 20);
  std::string data(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(data.data(), std::ssize(data))) {
    reject("cannot read the file: {}", std::generic_category().message(errno));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (data.starts_with(byte_order_mark)) data.erase(0, byte_order_mark.size());
  return data;
}

void parse_file(const std::filesystem::path& file,
                const std::function<void(std::string_view)>& parse) {
  std::string data;
  try {
    data = contents_of(file);
    parse(data);
  } catch (const InputError& error) {
    const char* mistake = saving_mistake(data);
    throw InputError(file.string(), mistake != nullptr ? mistake : error.cause());
  }
}

}  // namespace cruor
