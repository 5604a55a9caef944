#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "world/input_error.hpp"

// A parser may refuse its input with InputError. Any other exception is a finding.
namespace cruor {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "It is not true that %s\n", claim);
  std::abort();
}

/// What `parse` returns, unless it refuses.
template <class Parse>
auto accepted(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError& error) {
    require(!error.cause().empty(), "a refusal has a cause");
    return std::nullopt;
  }
}

}  // namespace cruor
