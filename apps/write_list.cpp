#include "write_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "world/input_error.hpp"

namespace cruor {
namespace {

struct Word {
  std::string_view text;
  bool WriteList::*flag;
};

constexpr Word words[] = {{"particles", &WriteList::particles},
                          {"surface", &WriteList::surface},
                          {"vtk", &WriteList::vtk},
                          {"frames", &WriteList::frames},
                          {"movie", &WriteList::movie},
                          {"report", &WriteList::report}};

}  // namespace

std::string write_list_words() {
  std::string list;
  for (const Word& word : words) list.append(list.empty() ? "" : ",").append(word.text);
  return list;
}

WriteList parse_write_list(const std::string& text) {
  WriteList list;
  if (text == "none") return list;
  std::istringstream items(text + ',');
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    const Word* word = std::ranges::find(words, item, &Word::text);
    if (word == std::end(words)) {
      throw InputError("--write", fmt::format("\"{}\" does not belong in the list; give none "
                                              "alone, or any of {}",
                                              item, write_list_words()));
    }
    list.*word->flag = true;
  }
  return list;
}

}  // namespace cruor
