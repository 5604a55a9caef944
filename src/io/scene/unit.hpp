#pragma once

#include <optional>
#include <string_view>

#include "io/scene/quantity.hpp"

namespace cruor {

/// A number in this unit is number * 10^exponent * factor / divisor + offset in SI. The parts are
/// kept apart so that round figures convert without rounding error.
struct Unit {
  Dimension dimension{};
  int exponent = 0;
  double factor = 1;
  double divisor = 1;
  double offset = 0;
};

/// Reads "mm", "mPa·s" or "g/cm^3". Letter case counts only where it tells two units apart.
std::optional<Unit> parse_unit(std::string_view text);

/// `text` with typographic signs and spaces in ASCII.
std::string to_ascii(std::string_view text);

}  // namespace cruor
