#include "io/mesh/tidy_obj.hpp"

#include <algorithm>

#include "io/mesh/cursor.hpp"

namespace cruor {
namespace {

/// One line, with those that continue it.
std::string_view take_statement(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  std::size_t end = 0;
  while (true) {
    end = std::find_if(rest.begin() + end, rest.end(),
                       [](char c) { return c == '\r' || c == '\n'; }) -
          rest.begin();
    if (end == rest.size() || rest[end - 1] != '\\' || rest.starts_with('#')) break;
    end += rest.substr(end).starts_with("\r\n") ? 2 : 1;
  }
  const std::string_view statement = rest.substr(0, end);
  rest.remove_prefix(end);
  return statement;
}

std::string_view next_word(Cursor& words) {
  std::string_view word = words.word();
  while (word == "\\") word = words.word();
  return word;
}

/// A fourth number is a weight. Three or four more are a colour.
void append_point(std::string& tidy, Cursor words) {
  const auto append_number = [&](std::string_view word) {
    std::string number(word.substr(0, word.find_last_not_of(',') + 1));
    std::ranges::replace(number, ',', '.');
    if (!to_number(number)) words.reject_number(word);
    tidy.append(number.starts_with('.') ? " 0" : " ").append(number);
  };
  tidy += 'v';
  for (int axis = 0; axis < 3; ++axis) append_number(next_word(words));
  const std::string_view fourth = next_word(words);
  if (to_number(fourth) && next_word(words).empty()) append_number(fourth);
}

}  // namespace

std::string tidy_obj(std::string_view data) {
  const Cursor file = Cursor::of_file(data);
  std::string tidy;
  tidy.reserve(data.size() + 1);
  while (!data.empty()) {
    const std::string_view statement = take_statement(data);
    const std::string_view keyword =
        statement.substr(0, statement.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const std::string_view uncommented = statement.substr(0, statement.find('#'));
    if (keyword == "v") {
      append_point(tidy, file.over(uncommented.substr(1)));
    } else if (keyword == "f") {
      tidy += uncommented;
    } else if (!keyword.empty() && keyword != "mtllib") {
      tidy += statement;
    }
    tidy += '\n';
  }
  return tidy;
}

}  // namespace cruor
