#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace cruor {

/// A whole file, less any byte-order mark. Throws InputError with no place.
std::string contents_of(const std::filesystem::path& file);

/// Calls `parse` on a file's contents. An InputError gets the file as its place, and says so if the
/// way the file was saved is the likely cause.
void parse_file(const std::filesystem::path& file,
                const std::function<void(std::string_view)>& parse);

}  // namespace cruor
