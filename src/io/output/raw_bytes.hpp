#pragma once

#include <bit>
#include <string>

namespace cruor {

static_assert(std::endian::native == std::endian::little, "the output files are little-endian");

template <class... Values>
void append_raw(std::string& bytes, const Values&... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

}  // namespace cruor
