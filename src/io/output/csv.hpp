#pragma once

#include <fmt/core.h>

#include <string>

namespace cruor {

/// A field as RFC 4180 has it. A spreadsheet would run a cell that starts like a formula, unless an
/// apostrophe comes first. It may trim spaces, and where commas are decimal it splits at
/// semicolons.
inline std::string text_field(const std::string& text) {
  std::string field;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || text[i - 1] == ';') {
      const std::size_t sign = text.find_first_of("=+-@\t\r", i);
      if (sign != std::string::npos && sign == text.find_first_not_of(" \"", i)) field += '\'';
    }
    field.append(text[i] == '"' ? 2 : 1, text[i]);
  }
  return field.find_first_of(",\"\r\n") == std::string::npos ? field : fmt::format("\"{}\"", field);
}

}  // namespace cruor
