#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <utility>

#include "world/input_error.hpp"

namespace cruor {

inline constexpr std::size_t max_file_bytes = std::size_t{512} << 20;  ///< also once inflated
inline constexpr std::size_t max_triangles = 20'000'000;
inline constexpr std::size_t max_polygon_corners = 4096;

/// Rejects the file being read. Whoever opened it adds its name.
template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw InputError("", fmt::format(cause, std::forward<Arguments>(arguments)...));
}

}  // namespace cruor
