#pragma once

#include <fmt/core.h>

#include <string>

namespace cruor {

/// A field as RFC 4180 has it. A spreadsheet would run one that starts like a formula, unless an
/// apostrophe comes first.
inline std::string text_field(const std::string& text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",\"\r\n") == std::string::npos ? field : fmt::format("\"{}\"", field);
}

}  // namespace cruor
