#include "io/scene/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "io/scene/json_advice.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

constexpr std::size_t max_depth = 32;
constexpr std::size_t max_values = 1'000'000;
constexpr std::size_t line_width = 100;

/// Builds the tree from the parser's events. The stream's position says where each token ended.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::istringstream& input) : input_(input) {}

  bool null() { return add({}, 4); }
  bool boolean(bool value) { return add(Json::boolean(value), value ? 4 : 5); }
  bool number_integer(std::int64_t value) { return add_integer(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add_integer(std::to_string(value)); }
  bool number_float(double value, const std::string& token) {
    return add(Json::number(value), token.size() + 1);
  }
  bool string(const std::string& text) { return add(Json::of(text), text.size() + 2); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::object()); }
  bool start_array(std::size_t) { return open(Json::list()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    key_ = name;
    key_offset_ = start_of(name.size() + 2);
    if (!open_.back().keys.insert(name).second) {
      throw JsonError(key_offset_, "the key " + in_quotes(name) + " is given twice");
    }
    return true;
  }

  bool parse_error(std::size_t end, const std::string&, const std::exception& error) const {
    // The library's message starts with its own code and position, and may end with any bytes.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t dash = cause.find(" - ");
    cause = cause.substr(dash != std::string::npos ? dash + 3 : cause.find("] ") + 2, 200);
    const std::size_t offset = std::max<std::size_t>(end, 1) - 1;
    const std::string_view advice = json_advice(input_.view(), offset, cause);
    throw JsonError(
        offset, fmt::format("malformed JSON: {}{}{}", cause, advice.empty() ? "" : "; ", advice));
  }

  Json root;

 private:
  struct Open {
    Json* value;
    std::set<std::string> keys;
  };

  std::size_t start_of(std::size_t token_bytes) const {
    const auto end =
        static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return end - std::min(end, token_bytes);
  }

  // The parser has read one character past the end of a number.
  bool add_integer(const std::string& digits) {
    return add(Json::scalar(Json::Type::number, digits), digits.size() + 1);
  }

  bool add(Json value, std::size_t token_bytes) {
    value.offset = start_of(token_bytes);
    if (++count_ > max_values) {
      throw JsonError(value.offset, fmt::format("there are more than {} values", max_values));
    }
    if (open_.empty()) {
      root = std::move(value);
      return true;
    }
    Json& parent = *open_.back().value;
    if (parent.type == Json::Type::object) {
      value.key = key_;
      value.offset = key_offset_;
    }
    parent.children.push_back(std::move(value));
    return true;
  }

  bool open(Json container) {
    if (open_.size() == max_depth) {
      throw JsonError(start_of(1), fmt::format("values are nested more than {} deep", max_depth));
    }
    add(std::move(container), 1);
    open_.push_back({open_.empty() ? &root : &open_.back().value->children.back(), {}});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::istringstream& input_;
  std::vector<Open> open_;
  std::string key_;
  std::size_t key_offset_ = 0;
  std::size_t count_ = 0;
};

std::string escaped(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// A list or object goes on one line if it fits between `column` and `width`.
std::string print(const Json& value, std::size_t indent, std::size_t column, std::size_t width) {
  if (value.type == Json::Type::null) return "null";
  if (value.type == Json::Type::text) return escaped(value.text);
  const bool is_object = value.type == Json::Type::object;
  if (!is_object && value.type != Json::Type::list) return value.text;

  const std::string margin = '\n' + std::string(indent + 2, ' ');
  std::string flat, tall;
  for (const Json& child : value.children) {
    std::string item = is_object ? escaped(child.key) + ": " : "";
    item += print(child, indent + 2, indent + 2 + item.size(), width);
    flat.append(flat.empty() ? "" : ", ").append(item);
    tall.append(tall.empty() ? "" : ",").append(margin).append(item);
  }
  const bool fits = column + flat.size() + 3 <= width && flat.find('\n') == std::string::npos;
  return (is_object ? '{' : '[') + (fits ? flat : tall + '\n' + std::string(indent, ' ')) +
         (is_object ? '}' : ']');
}

}  // namespace

Json Json::scalar(Type type, std::string text) {
  Json value;
  value.type = type;
  value.text = std::move(text);
  return value;
}

Json Json::number(double value) { return scalar(Type::number, fmt::format("{}", value)); }

Json Json::list(std::vector<Json> items) {
  Json value = scalar(Type::list, "");
  value.children = std::move(items);
  return value;
}

Json Json::object(const std::vector<std::pair<std::string, Json>>& members) {
  Json value = scalar(Type::object, "");
  for (const auto& [name, member] : members) value.add(name, member);
  return value;
}

void Json::add(std::string name, Json value) {
  if (value.type == Type::null) return;
  value.key = std::move(name);
  children.push_back(std::move(value));
}

const Json* Json::find(std::string_view name) const {
  const auto member = std::ranges::find(children, name, &Json::key);
  return type == Type::object && member != children.end() ? &*member : nullptr;
}

Json parse_json(const std::string& text) {
  // The parser would take a zero byte for the end of the text.
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw JsonError(zero, "this is UTF-16 or is not text; save the scene as UTF-8");
  }
  std::istringstream input(text);
  TreeBuilder builder(input);
  nlohmann::json::sax_parse(input, &builder, nlohmann::json::input_format_t::json,
                            /*strict=*/true, /*ignore_comments=*/true);
  return std::move(builder.root);
}

std::string print_json(const Json& value) { return print(value, 0, 0, line_width) + '\n'; }
std::string print_json_line(const Json& value) { return print(value, 0, 0, SIZE_MAX) + '\n'; }

}  // namespace cruor
