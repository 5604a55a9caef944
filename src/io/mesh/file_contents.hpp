#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "io/mesh/file_limits.hpp"

namespace cruor {

/// A whole file, less any byte-order mark. Throws InputError with no place.
std::string contents_of(const std::filesystem::path& file, std::size_t limit = max_file_bytes);

/// Calls `parse` on a file's contents. An InputError gets the file as its place, and says so if the
/// way the file was saved is the likely cause.
void parse_file(const std::filesystem::path& file,
                const std::function<void(std::string_view)>& parse);

}  // namespace cruor
