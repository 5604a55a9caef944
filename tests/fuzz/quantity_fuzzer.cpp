#include <fmt/core.h>

#include <cmath>

#include "fuzz/fuzzing.hpp"
#include "io/scene/quantity.hpp"

namespace cruor {
namespace {

/// The first byte of an input picks one, so "0" is a plain number and "1" a length.
constexpr Kind some_kinds[] = {kinds::number,     kinds::length,    kinds::angle,
                               kinds::flow_rate,  kinds::viscosity, kinds::temperature,
                               kinds::resistance, kinds::rate};

void check_value(double value) {
  require(std::isfinite(value), "a quantity is finite");
  require(parse_quantity(fmt::format("{}", value), kinds::length) == value, "a number reads back");
  require(parse_quantity(format_angle(value), kinds::angle) == value, "an angle reads back");
}

void check_text(std::string_view text, const Kind& kind) {
  const auto has_unit = accepted([&] { return has_unit_of(text, kind); });
  if (const auto value = accepted([&] { return parse_quantity(text, kind); })) {
    check_value(*value);
    require(!kind.needs_unit || has_unit == true, "a unit that is needed is there");
  }
  if (const auto vector = accepted([&] { return parse_vector(text, kind); })) {
    for (int axis = 0; axis < 3; ++axis) check_value((*vector)[axis]);
  }
  if (const auto hour = accepted([&] { return parse_clock(text); })) check_value(*hour);
}

}  // namespace
}  // namespace cruor

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cruor;
  if (size > 0)
    check_text(text_of(data + 1, size - 1), some_kinds[data[0] % std::size(some_kinds)]);
  return 0;
}
