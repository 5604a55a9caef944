#include "world/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <numeric>
#include <utility>

namespace cruor {
namespace {

constexpr std::size_t max_name_bytes = 200;

std::string with_unit(double value, std::string_view unit) {
  return fmt::format("{:g}{}{}", value, unit.empty() ? "" : " ", unit);
}

bool is_utf8(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const std::u8string bytes(text.begin(), text.end());
  std::mbstate_t state{};
  return std::use_facet<Decoder>(std::locale::classic())
             .length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size()) ==
         std::ssize(bytes);
}

/// Levenshtein's distance.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 0; k < b.size(); ++k) {
      const std::size_t replace = diagonal + (letter == b[k] ? 0 : 1);
      diagonal = std::exchange(row[k + 1], std::min({replace, row[k] + 1, row[k + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

void check_range(const std::string& place, double value, const Range& range) {
  if (!std::isfinite(value)) throw InputError(place, "must be a finite number");
  if (value >= range.low && value <= range.high) return;
  const std::string cause =
      fmt::format("must be from {:g} to {}, but is {}", range.low,
                  with_unit(range.high, range.unit), with_unit(value, range.unit));
  if (range.likely_unit != nullptr && value > 0) throw AbsurdValue(place, cause, range.likely_unit);
  throw InputError(place, cause);
}

void check_positive(const std::string& place, double value, const Range& range) {
  if (value <= 0) {
    throw InputError(place, "must be greater than 0, but is " + with_unit(value, range.unit));
  }
  check_range(place, value, range);
}

void check_point(const std::string& place, Vec3d point, double limit) {
  for (int axis = 0; axis < 3; ++axis) check_range(place, point[axis], {-limit, limit, "m"});
}

void check_direction(const std::string& place, Vec3d direction) {
  if (!std::isfinite(length(direction))) throw InputError(place, "must be a finite vector");
  if (length(direction) < 1e-12) throw InputError(place, "is zero, so it has no direction");
}

void check_color(const std::string& place, Vec3d color) {
  for (int channel = 0; channel < 3; ++channel) check_range(place, color[channel], {0, 1});
}

void check_count(const std::string& place, std::size_t count, std::size_t limit) {
  if (count > limit) {
    throw InputError(place, fmt::format("has {} entries; the limit is {}", count, limit));
  }
}

void check_index(const char* list, std::size_t index, std::size_t count) {
  if (index >= count)
    throw InputError(indexed(list, index), fmt::format("there are only {}", count));
}

void check_name(const std::string& place, const std::string& name) {
  if (name.empty()) throw InputError(place, "a name must not be empty");
  if (name.size() > max_name_bytes) {
    throw InputError(place, fmt::format("a name has at most {} bytes", max_name_bytes));
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    throw InputError(place, "a name must not hold line breaks or other control characters");
  }
  if (!is_utf8(name)) throw InputError(place, "a name must be in UTF-8");
}

std::string indexed(std::string_view list, std::size_t index) {
  return fmt::format("{}[{}]", list, index);
}

std::string in_quotes(std::string_view text) {
  return fmt::format("{:?}{}", text.substr(0, max_name_bytes),
                     text.size() > max_name_bytes ? "..." : "");
}

std::string fold_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string unknown_name(std::string_view noun, std::string_view name,
                         const std::vector<std::string>& known) {
  const std::string unknown = fmt::format("unknown {} {}", noun, in_quotes(name));
  if (known.empty()) return unknown + "; there are none";
  const std::string typed = fold_case(name.substr(0, max_name_bytes));
  const auto nearest = std::ranges::min_element(known, {}, [&](const std::string& candidate) {
    return edit_distance(typed, fold_case(candidate.substr(0, max_name_bytes)));
  });
  return fmt::format("{}; the nearest known {} is {}", unknown, noun, in_quotes(*nearest));
}

}  // namespace cruor
