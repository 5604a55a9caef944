#include "io/scene/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "io/scene/unit.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

constexpr std::size_t max_quantity_bytes = 200;
constexpr std::string_view digits = "0123456789";

constexpr Kind all_kinds[] = {
    kinds::number,  kinds::length,   kinds::volume,       kinds::time,
    kinds::rate,    kinds::speed,    kinds::acceleration, kinds::flow_rate,
    kinds::density, kinds::pressure, kinds::viscosity,    kinds::kinematic_viscosity,
    kinds::tension, kinds::power,    kinds::angle,        kinds::temperature};

/// A quantity in its parts: mantissa * 10^exponent unit.
struct Written {
  std::string mantissa;
  int exponent = 0;
  std::string unit;
};

[[noreturn]] void refuse(std::string_view text, const std::string& cause) {
  throw InputError("", in_quotes(text) + " " + cause);
}

std::string expected(const Kind& kind) {
  return fmt::format("expected {}, such as \"{}\"", kind.name, kind.example);
}

std::string plain_text(std::string_view text) {
  if (text.size() > max_quantity_bytes) refuse(text, "is too long for a quantity");
  return to_ascii(text);
}

std::string_view trim(std::string_view text, std::string_view padding = " ") {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Removes and returns up to `limit` leading characters that are among `set`.
std::string take(std::string_view& rest, std::string_view set,
                 std::size_t limit = std::string::npos) {
  std::string taken(rest.substr(0, std::min(limit, rest.find_first_not_of(set))));
  rest.remove_prefix(taken.size());
  return taken;
}

Written split_quantity(std::string_view text, const Kind& kind) {
  std::string_view rest = trim(text);
  const std::string sign = take(rest, "+-", 1) == "-" ? "-" : "";
  const std::string whole = take(rest, digits);
  const std::string point = take(rest, ".,", 1);
  const std::string fraction = take(rest, digits);
  if (whole.empty() && fraction.empty()) refuse(text, "has no number; " + expected(kind));
  if (point == "," && fraction.size() == 3 && !whole.empty() && whole.size() <= 3 &&
      whole[0] != '0') {
    refuse(text, fmt::format("is ambiguous; write {0}{1} or {0}.{1}", whole, fraction));
  }

  int exponent = 0;
  if (!take(rest, "eE", 1).empty()) {
    const bool is_negative = take(rest, "+-", 1) == "-";
    const std::string power = take(rest, digits, 4);
    if (power.empty()) refuse(text, "has no digits in its exponent");
    exponent = is_negative ? -std::stoi(power) : std::stoi(power);
  }
  return {fmt::format("{}0{}.{}0", sign, whole, fraction), exponent, std::string(trim(rest))};
}

Unit unit_of(const Written& written, const Kind& kind, std::string_view text) {
  if (written.unit.empty()) {
    if (kind.needs_unit) refuse(text, "needs a unit; " + expected(kind));
    return {};
  }
  const std::optional<Unit> unit = parse_unit(written.unit);
  if (!unit && written.unit.find_first_of(".,'0123456789") == 0) {
    refuse(text, "is not one number; write it with no separator between thousands");
  }
  if (!unit) {
    refuse(text, fmt::format("has the unknown or ambiguous unit {}; {}", in_quotes(written.unit),
                             expected(kind)));
  }
  if (unit->dimension != kind.dimension) {
    const Kind* found = std::ranges::find(all_kinds, unit->dimension, &Kind::dimension);
    const bool is_named = found != std::end(all_kinds) && found->dimension != Dimension{};
    refuse(text,
           fmt::format("is {}; {}", is_named ? found->name : "in the wrong unit", expected(kind)));
  }
  return *unit;
}

double si_value(const Written& written, const Kind& kind, std::string_view text) {
  const Unit unit = unit_of(written, kind, text);
  // Shifting the decimal exponent before rounding to binary leaves one rounding, not two.
  const std::string scaled =
      fmt::format("{}e{}", written.mantissa, written.exponent + unit.exponent);
  double number = 0;
  const std::errc error = std::from_chars(scaled.data(), scaled.data() + scaled.size(), number).ec;
  const double value = number * unit.factor / unit.divisor + unit.offset;
  if (error != std::errc{} || !std::isfinite(value)) refuse(text, "is out of range");
  return value;
}

template <class StartsPiece>
std::vector<std::string_view> split_where(std::string_view text, StartsPiece starts_piece) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  for (std::size_t k = 1; k <= text.size(); ++k) {
    if (k < text.size() && !starts_piece(text[k - 1], text[k])) continue;
    pieces.push_back(trim(text.substr(start, k - start), " ,"));
    start = k;
  }
  return pieces;
}

}  // namespace

double parse_quantity(std::string_view text, const Kind& kind) {
  return si_value(split_quantity(plain_text(text), kind), kind, text);
}

Vec3d parse_vector(std::string_view text, const Kind& kind) {
  std::string plain = plain_text(text);
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view("()[];").find(c) != std::string::npos; }, ' ');
  // Spaces are tried as the separator first, which leaves commas free to be decimal ones.
  auto pieces = split_where(trim(plain), [](char before, char c) {
    return before == ' ' && std::string_view("+-.0123456789").find(c) != std::string::npos;
  });
  if (pieces.size() != 3) {
    pieces = split_where(trim(plain), [](char before, char) { return before == ','; });
  }
  if (pieces.size() != 3) refuse(text, "is not a vector of three numbers, such as \"10 20 0 mm\"");

  std::array<Written, 3> parts;
  for (int k = 0; k < 3; ++k) parts[k] = split_quantity(pieces[k], kind);
  if (parts[0].unit.empty() && parts[1].unit.empty()) parts[0].unit = parts[1].unit = parts[2].unit;
  const bool has_units = std::ranges::any_of(parts, [](auto& part) { return !part.unit.empty(); });
  Vec3d vector{};
  for (int k = 0; k < 3; ++k) {
    vector[k] = si_value(parts[k], kind, text);
    if (has_units && parts[k].unit.empty() && vector[k] != 0) {
      refuse(text, "needs one unit at the end, or one after each number");
    }
  }
  return vector;
}

double parse_clock(std::string_view text) {
  const std::size_t colon = text.find(':');
  const double hour = parse_quantity(text.substr(0, colon), kinds::number);
  const double minutes =
      colon == std::string_view::npos ? 0 : parse_quantity(text.substr(colon + 1), kinds::number);
  if (hour < 0 || minutes < 0 || minutes >= 60)
    throw InputError("", in_quotes(text) + " is no clock hour, such as 2 or 10:30");
  const double clock = hour + minutes / 60;
  return clock > 12 && clock < 13 ? clock - 12 : clock;
}

bool has_unit_of(std::string_view text, const Kind& kind) {
  const std::optional<Unit> unit = parse_unit(split_quantity(plain_text(text), kind).unit);
  return unit && unit->dimension == kind.dimension;
}

std::string format_angle(double radians) {
  const std::string degrees = fmt::format("{:.12g} deg", radians / pi * 180);
  const bool is_exact = abs(radians) < huge && parse_quantity(degrees, kinds::angle) == radians;
  return is_exact ? degrees : fmt::format("{} rad", radians);
}

}  // namespace cruor
