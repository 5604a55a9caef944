#pragma once

#include <string>
#include <string_view>

namespace cruor {

/// Text that stays text in HTML or SVG, between tags or in a quoted attribute.
inline std::string escaped(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      markup += c;
    } else {
      markup.append("&#").append(std::to_string(int{c})).append(";");
    }
  }
  return markup;
}

}  // namespace cruor
