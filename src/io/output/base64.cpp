#include "io/output/base64.hpp"

namespace cruor {

std::string base64(std::string bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t padding = (3 - bytes.size() % 3) % 3;
  bytes.append(padding, '\0');
  std::string text(bytes.size() / 3 * 4, '\0');
  for (std::size_t group = 0; group < bytes.size() / 3; ++group) {
    unsigned bits = 0;
    for (int k = 0; k < 3; ++k) bits = bits << 8 | static_cast<unsigned char>(bytes[3 * group + k]);
    for (int k = 0; k < 4; ++k) text[4 * group + k] = digits[bits >> (18 - 6 * k) & 63];
  }
  text.replace(text.size() - padding, padding, padding, '=');
  return text;
}

}  // namespace cruor
