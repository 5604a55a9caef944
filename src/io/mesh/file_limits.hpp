#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <utility>

#include "world/input_error.hpp"

namespace cruor {

inline constexpr std::size_t max_file_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_inflated_bytes = std::size_t{1024} << 20;  ///< of a whole file
inline constexpr std::size_t max_triangles = 20'000'000;
inline constexpr std::size_t max_points = 3 * max_triangles;
inline constexpr std::size_t max_array_numbers = 3 * max_points;
inline constexpr std::size_t max_polygon_corners = 4096;

/// Rejects the file being read. Whoever opened it adds its name.
template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw InputError("", fmt::format(cause, std::forward<Arguments>(arguments)...));
}

inline void require_at_most(std::size_t count, std::size_t limit, const char* things) {
  if (count > limit) reject("there are more than the limit of {} {}", limit, things);
}

}  // namespace cruor
