#pragma once

#include <filesystem>
#include <system_error>

// With pages.hpp, all that the library asks of the operating system beyond standard C++.
namespace cruor {

/// Why this process may not write to a file or a folder, if it may not.
std::error_code write_refusal(const std::filesystem::path& path);

/// Whether a shared library can be loaded. If so, it stays loaded.
bool loads_library(const char* name);

}  // namespace cruor
