#include "io/scene/json_advice.hpp"

#include <algorithm>
#include <utility>

namespace cruor {
namespace {

constexpr std::string_view digits = "0123456789";

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string_view without_last(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

bool ends_in_digit(std::string_view text) { return without_last(text, digits) != text; }

/// A curly closing quote is taken for part of the text, so the parser stops later on the line.
bool line_has_curly_quotes(std::string_view text, std::size_t offset) {
  const std::size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::string_view line = text.substr(start, text.find_first_of("\r\n", offset) - start);
  return has(line, "\u201c") || has(line, "\u201d") || has(line, "\u201e");
}

/// For a character that starts no JSON value.
std::string_view stray_character_advice(std::string_view before, std::string_view rest) {
  const auto starts_with_any = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](auto sign) { return rest.starts_with(sign); });
  };
  if (starts_with_any({"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff"})) {
    return "this is a no-break or invisible space, which is allowed only inside quotes";
  }
  if (starts_with_any({"'", "\u2018", "\u2019"})) return "use double quotes, not single ones";
  if (starts_with_any({"\u2212", "\u2013"})) return "use a plain - as the minus sign";
  if (starts_with_any({"`"})) return "remove the code fence";
  if (starts_with_any({"#"})) return "a comment starts with //";
  if (starts_with_any({"\\rtf"})) return "this is rich text; save it as plain text";
  if (starts_with_any({".", "+"})) return "write a number as 0.5, -2 or 1e-3";
  // The parser reads on for as long as a word might be true, false or null.
  if (ends_in_digit(without_last(without_last(before, "tfn"), " "))) {
    return R"(a number with a unit goes in quotes, as in "0.5 mm")";
  }
  return "keys and texts go in double quotes; only numbers, true, false and null do not";
}

constexpr std::pair<std::string_view, std::string_view> advice_by_complaint[] = {
    {"ill-formed UTF-8", "save the file as UTF-8"},
    {"after backslash", "in a path, put / between folders"},
    {"'\\u' must be followed", "in a path, put / between folders"},
    {"U+000A", "is a closing quote missing?"},
    {"U+000D", "is a closing quote missing?"},
    {"unexpected '}'; expected string literal", "remove the comma after the last entry"},
    {"unexpected ']'; expected '['", "remove the comma after the last entry"},
    {"unexpected string literal; expected '}'", "is a comma missing before this?"},
    {"unexpected string literal; expected ']'", "is a comma missing before this?"},
    {"unexpected number literal; expected ']'", "is a comma missing before this?"},
    {"unexpected '{'; expected ']'", "is a comma missing before this?"},
    {"unexpected end of input", "the text is cut short, or a bracket is not closed"}};

}  // namespace

std::string_view json_advice(std::string_view text, std::size_t offset,
                             std::string_view complaint) {
  if (text.find_first_not_of(" \t\r\n") == text.npos) return "the text is empty";
  offset = std::min(offset, text.size());
  if (line_has_curly_quotes(text, offset)) return R"(use straight quotes ("), not curly ones)";
  const std::string_view before = text.substr(0, offset);
  if (has(complaint, "invalid literal")) return stray_character_advice(before, text.substr(offset));
  if (const std::string_view lead = without_last(before, digits);
      has(complaint, "unexpected number literal") && lead.ends_with(',') &&
      ends_in_digit(without_last(lead, ","))) {
    return "a number outside quotes has a decimal point, not a comma";
  }
  for (const auto& [words, advice] : advice_by_complaint) {
    if (has(complaint, words)) return advice;
  }
  return {};
}

}  // namespace cruor
