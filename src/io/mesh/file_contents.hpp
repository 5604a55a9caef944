#pragma once

#include <filesystem>
#include <string>

namespace cruor {

/// A whole file, less any byte-order mark. Throws InputError with no place.
std::string contents_of(const std::filesystem::path& file);

}  // namespace cruor
