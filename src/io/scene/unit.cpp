#include "io/scene/unit.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "world/check.hpp"
#include "world/units.hpp"

namespace cruor {
namespace {

constexpr Dimension length = kinds::length.dimension, volume = kinds::volume.dimension,
                    time = kinds::time.dimension, rate = kinds::rate.dimension,
                    pressure = kinds::pressure.dimension, viscosity = kinds::viscosity.dimension,
                    angle = kinds::angle.dimension, temperature = kinds::temperature.dimension,
                    mass{0, 1}, force{1, 1, -2};

/// Spellings are separated by spaces, and have no multiplication signs.
constexpr std::pair<std::string_view, Unit> units[] = {
    {"beat beats frame frames", {}},
    {"% percent", {{}, -2}},
    {"m metre metres meter meters", {length}},
    {"cm centimetre centimetres centimeter centimeters", {length, -2}},
    {"mm millimetre millimetres millimeter millimeters", {length, -3}},
    {"um micron microns micrometre micrometres micrometer micrometers", {length, -6}},
    {"in inch inches", {length, -4, 254}},
    {"Fr French Ch", {length, -3, 1, 3}},
    {"L litre litres liter liters", {volume, -3}},
    {"dL 100mL", {volume, -4}},
    {"mL mLs cc ccs millilitre millilitres milliliter milliliters", {volume, -6}},
    {"uL mcL microlitre microlitres microliter microliters", {volume, -9}},
    {"s sec secs second seconds", {time}},
    {"ms msec millisecond milliseconds", {time, -3}},
    {"us", {time, -6}},
    {"min mins minute minutes", {time, 0, 60}},
    {"h hr hrs hour hours", {time, 0, 3600}},
    {"Hz fps", {rate}},
    {"kHz", {rate, 3}},
    {"bpm", {rate, 0, 1, 60}},
    {"kg", {mass}},
    {"g", {mass, -3}},
    {"N", {force}},
    {"mN", {force, -3}},
    {"dyn dyne dynes", {force, -5}},
    {"Pa", {pressure}},
    {"mPa", {pressure, -3}},
    {"hPa mbar", {pressure, 2}},
    {"kPa", {pressure, 3}},
    {"MPa", {pressure, 6}},
    {"bar", {pressure, 5}},
    {"atm", {pressure, 0, 101325}},
    {"mmHg", {pressure, 0, pascals_per_mmhg}},
    {"Torr", {pressure, 0, 101325, 760}},
    {"cmH2O", {pressure, 0, 98.0665}},
    {"psi", {pressure, 0, 6894.757293168}},
    {"Pas", {viscosity}},
    {"mmHgs", {viscosity, 0, pascals_per_mmhg}},
    {"mmHgmin", {viscosity, 0, 60 * pascals_per_mmhg}},
    {"P poise", {viscosity, -1}},
    {"mPas cP cps centipoise", {viscosity, -3}},
    {"St stokes", {kinds::kinematic_viscosity.dimension, -4}},
    {"cSt centistokes", {kinds::kinematic_viscosity.dimension, -6}},
    {"W watt watts", {kinds::power.dimension}},
    {"rad radian radians", {angle}},
    {"deg degree degrees", {angle, 0, pi, 180}},
    {"K", {temperature}},
    {"C degC", {temperature, 0, 1, 1, 273.15}},
};

struct Spelling {
  std::string_view exact;
  Unit unit;
};

/// By their lower case.
std::multimap<std::string, Spelling> all_spellings() {
  std::multimap<std::string, Spelling> all;
  for (const auto& [spellings, unit] : units) {
    for (std::size_t start = 0, end = 0; start < spellings.size(); start = end + 1) {
      end = std::min(spellings.find(' ', start), spellings.size());
      const std::string_view word = spellings.substr(start, end - start);
      all.emplace(fold_case(word), Spelling{word, unit});
    }
  }
  return all;
}

std::optional<Unit> find_unit(const std::string& name) {
  static const std::multimap<std::string, Spelling> spellings = all_spellings();
  const auto [first, last] = spellings.equal_range(fold_case(name));
  for (auto each = first; each != last; ++each) {
    if (each->second.exact == name || std::distance(first, last) == 1) return each->second.unit;
  }
  return std::nullopt;
}

/// Multiplies `product` by `unit`, or divides it if `sign` is -1.
void accumulate(Unit& product, const Unit& unit, int sign) {
  for (std::size_t k = 0; k < product.dimension.size(); ++k) {
    product.dimension[k] += sign * unit.dimension[k];
  }
  product.exponent += sign * unit.exponent;
  product.factor *= sign > 0 ? unit.factor : unit.divisor;
  product.divisor *= sign > 0 ? unit.divisor : unit.factor;
}

}  // namespace

std::optional<Unit> parse_unit(std::string_view text) {
  std::string name = to_ascii(text);
  std::erase_if(name, [](char c) { return c == ' ' || c == '.' || c == '*' || c == '^'; });
  if (const auto whole = find_unit(name)) return whole;

  Unit product;
  const bool is_reciprocal = name.starts_with('/') || name.starts_with("1/");
  for (std::size_t start = is_reciprocal ? name.find('/') + 1 : 0, end = 0; start <= name.size();
       start = end + 1) {
    end = std::min(name.find('/', start), name.size());
    std::string term = name.substr(start, end - start);
    int power = 1;
    if (term.ends_with('2') || term.ends_with('3')) {
      power = term.back() - '0';
      term.pop_back();
    }
    const std::optional<Unit> unit = find_unit(term);
    if (!unit || unit->offset != 0) return std::nullopt;
    for (int k = 0; k < power; ++k) accumulate(product, *unit, start == 0 ? 1 : -1);
  }
  return product;
}

std::string to_ascii(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"\u00b5", "u"},    {"\u03bc", "u"},   {"\u039c", "U"},    // micro, mu, and its capital
      {"\u00b0", "deg"},  {"\u00ba", "deg"}, {"\u02da", "deg"},  // degree, ordinal, ring
      {"\u2103", "degC"}, {"\u2113", "L"},                       // Celsius, script l
      {"\u00b2", "2"},    {"\u00b3", "3"},   {"\u2082", "2"},    // powers, and that of H2O
      {"\u00b7", "*"},    {"\u22c5", "*"},                       // dots
      {"\u2212", "-"},    {"\u2013", "-"},   {"\u2011", "-"},    // minus, dash, no-break hyphen
      {"\u00a0", " "},    {"\u2009", " "},   {"\u202f", " "},    // no-break and thin spaces
      {"\u2007", " "},    {"\u3000", " "},   {"\t", " "},        // wide ones
  };
  std::string ascii(text);
  for (const auto& [sign, plain] : signs) {
    for (auto at = ascii.find(sign); at != std::string::npos; at = ascii.find(sign, at)) {
      ascii.replace(at, sign.size(), plain);
    }
  }
  return ascii;
}

}  // namespace cruor
