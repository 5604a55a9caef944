#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cruor {

/// A JSON value that knows where it came from, and keeps its members in order.
struct Json {
  enum class Type { null, boolean, number, text, list, object };

  Type type = Type::null;
  std::string text;  ///< of any scalar, so that a 64-bit integer loses nothing
  std::vector<Json> children;
  std::string key;         ///< in the parent, if that is an object
  std::size_t offset = 0;  ///< bytes into the file, of the key if there is one
  std::string edit;        ///< the PATH=VALUE that made this value and all inside it, if any

  static Json scalar(Type type, std::string text);
  static Json of(std::string text) { return scalar(Type::text, std::move(text)); }
  static Json boolean(bool value) { return scalar(Type::boolean, value ? "true" : "false"); }
  static Json number(double value);
  static Json list(std::vector<Json> items = {});
  static Json object(const std::vector<std::pair<std::string, Json>>& members = {});

  /// Appends a member, unless its value is null.
  void add(std::string name, Json value);
  const Json* find(std::string_view name) const;
};

struct JsonError : std::runtime_error {
  JsonError(std::size_t at, const std::string& cause) : std::runtime_error(cause), offset(at) {}
  std::size_t offset;
};

/// Accepts comments and a byte-order mark, but no repeated key. Throws JsonError.
Json parse_json(const std::string& text);

std::string print_json(const Json& value);
std::string print_json_line(const Json& value);

}  // namespace cruor
