#include "io/mesh/cursor.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "io/mesh/file_limits.hpp"

namespace cruor {
namespace {

using enum NumberType::Kind;

struct NamedType {
  std::string_view names;
  NumberType type;
};

// Legacy VTK writes vtkIdType as 32 bits, whatever its size in memory.
constexpr NamedType named_types[] = {
    {" int8 char signed_char ", {signed_integer, 1}},
    {" uint8 uchar unsigned_char ", {unsigned_integer, 1}},
    {" int16 short ", {signed_integer, 2}},
    {" uint16 ushort unsigned_short ", {unsigned_integer, 2}},
    {" int32 int vtktypeint32 vtkidtype ", {signed_integer, 4}},
    {" uint32 uint unsigned_int vtktypeuint32 ", {unsigned_integer, 4}},
    {" int64 long vtktypeint64 ", {signed_integer, 8}},
    {" uint64 unsigned_long vtktypeuint64 ", {unsigned_integer, 8}},
    {" float32 float ", {real, 4}},
    {" float64 double ", {real, 8}}};

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

[[noreturn]] void reject_truncated() {
  reject("the file is truncated: it holds less data than its header declares");
}

}  // namespace

NumberType number_type(std::string_view name) {
  const std::string key = fmt::format(" {} ", lower_case(name));
  for (const auto& [names, type] : named_types) {
    if (names.find(key) != std::string_view::npos) return type;
  }
  reject("unknown number type {}", excerpt(name));
}

std::size_t to_count(double number) {
  if (!(number >= 0 && number < 0x1p32) || number != std::floor(number)) {
    reject("{} is out of range for a count or an offset", number);
  }
  return static_cast<std::size_t>(number);
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string excerpt(std::string_view text) {
  std::string start(text.substr(0, 40));
  for (char& c : start) {
    if (c < ' ' || c > '~') c = '?';
  }
  return '"' + start + '"';
}

Cursor Cursor::of_file(std::string_view data) {
  Cursor cursor(data);
  cursor.file_start_ = data.data();
  return cursor;
}

Cursor Cursor::over(std::string_view part) const {
  Cursor cursor(part);
  cursor.file_start_ = file_start_;
  return cursor;
}

std::string_view Cursor::word() {
  while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  return bytes(std::find_if(rest_.begin(), rest_.end(), is_space) - rest_.begin());
}

std::string_view Cursor::line() {
  const std::size_t end = rest_.find('\n');
  return bytes(end == std::string_view::npos ? rest_.size() : end + 1);
}

std::size_t Cursor::count() { return to_count(text_number()); }

std::string_view Cursor::bytes(std::size_t size) {
  if (size > rest_.size()) reject_truncated();
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

void Cursor::reject_number(std::string_view word) const {
  const std::string line =
      file_start_ ? fmt::format("line {}: ", 1 + std::count(file_start_, word.data(), '\n')) : "";
  const bool is_ascii = std::ranges::all_of(word, [](unsigned char c) { return c < 0x80; });
  const char* advice = !is_ascii ? "; signs and spaces must be plain ASCII"
                       : word.find(',') != word.npos
                           ? "; a number has a decimal point, and no comma"
                           : "";
  reject("{}expected a number, but found {}{}", line, word.empty() ? "nothing" : excerpt(word),
         advice);
}

double Cursor::text_number() {
  const std::string_view text = word();
  if (text.empty()) reject_truncated();
  const std::optional<double> value = to_number(text);
  if (!value) reject_number(text);
  return *value;
}

double Cursor::number(NumberType type) {
  if (encoding_ == Encoding::text) return text_number();
  const std::string_view raw = bytes(type.bytes);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < type.bytes; ++i) {
    const char byte = raw[encoding_ == Encoding::big_endian ? i : type.bytes - 1 - i];
    bits = bits << 8 | static_cast<unsigned char>(byte);
  }
  if (type.kind == unsigned_integer) return static_cast<double>(bits);
  if (type.kind == signed_integer) {
    const std::size_t spare = 64 - 8 * type.bytes;
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  }
  return type.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                         : std::bit_cast<double>(bits);
}

std::vector<double> Cursor::numbers(NumberType type, std::size_t size) {
  require_room(type, size);
  std::vector<double> values(size);
  for (double& value : values) value = number(type);
  return values;
}

void Cursor::require_room(NumberType type, std::size_t size) const {
  if (size > rest_.size() / (encoding_ == Encoding::text ? 1 : type.bytes)) reject_truncated();
  require_at_most(size, max_array_numbers, "numbers in one array");
}

}  // namespace cruor
