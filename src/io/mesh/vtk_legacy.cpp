#include "io/mesh/vtk_legacy.hpp"

#include "io/mesh/file_limits.hpp"

namespace cruor {

LegacyVtk::LegacyVtk(std::string_view data) : cursor_(Cursor::of_file(data)) {
  if (lower_case(cursor_.line().substr(0, 14)) != "# vtk datafile") {
    reject("not a legacy VTK file: it does not start with \"# vtk DataFile\"");
  }
  cursor_.line();  // the title
  const std::string encoding = lower_case(cursor_.word());
  if ((encoding != "ascii" && encoding != "binary") || lower_case(cursor_.word()) != "dataset") {
    reject("the header is truncated or broken: expected ASCII or BINARY, then DATASET");
  }
  if (encoding == "binary") cursor_.set_encoding(Encoding::big_endian);
  dataset_ = lower_case(cursor_.word());
}

std::string LegacyVtk::next_section() {
  while (true) {
    std::string keyword = lower_case(cursor_.word());
    if (keyword != "field") return keyword;
    skip_field();
  }
}

std::vector<double> LegacyVtk::points() {
  const std::size_t count = cursor_.count();
  std::vector<double> coordinates = array(cursor_.word(), 3 * count);
  skip_metadata(3);
  return coordinates;
}

VtkCells LegacyVtk::cells() {
  const std::size_t count = cursor_.count();
  const std::size_t size = cursor_.count();
  VtkCells cells;
  // From version 5, `count` is that of the offsets, whose first is 0.
  if (lower_case(cursor_.peek_word()) == "offsets") {
    cursor_.word();
    cells.ends = array(cursor_.word(), count);
    skip_metadata(1);
    if (lower_case(cursor_.word()) != "connectivity") {
      reject("the file is truncated or broken: expected CONNECTIVITY after OFFSETS");
    }
    cells.corners = array(cursor_.word(), size);
    skip_metadata(1);
    return cells;
  }
  const std::vector<double> packed = array("int", size);
  for (auto next = packed.begin(); next != packed.end();) {
    const auto length = static_cast<std::ptrdiff_t>(to_count(*next++));
    if (length > packed.end() - next) reject("a cell runs past the end of its list");
    cells.corners.insert(cells.corners.end(), next, next + length);
    cells.ends.push_back(static_cast<double>(cells.corners.size()));
    next += length;
  }
  if (cells.ends.size() != count) {
    reject("a list declares {} cells, but holds {}", count, cells.ends.size());
  }
  return cells;
}

std::vector<double> LegacyVtk::array(std::string_view type, std::size_t size) {
  if (cursor_.encoding() != Encoding::text) cursor_.line();
  return cursor_.numbers(number_type(type), size);
}

void LegacyVtk::skip_field() {
  cursor_.word();  // the field's name
  for (std::size_t left = cursor_.count(); left > 0; --left) {
    if (cursor_.word() == "NULL_ARRAY") continue;
    const std::size_t components = cursor_.count();
    const std::size_t size = components * cursor_.count();
    const std::string type = lower_case(cursor_.word());
    if (type == "string" || type == "utf8_string") {
      cursor_.line();
      for (std::size_t i = 0; i < size; ++i) skip_string();
    } else if (type == "bit") {
      array("char", cursor_.encoding() == Encoding::text ? size : (size + 7) / 8);
    } else {
      array(type, size);
    }
    skip_metadata(components);
  }
}

// A blank line ends the block, but also stands for a component that has no name.
void LegacyVtk::skip_metadata(std::size_t components) {
  if (lower_case(cursor_.peek_word()) != "metadata") return;
  cursor_.word();
  cursor_.line();
  while (true) {
    const std::string keyword = lower_case(Cursor(cursor_.line()).word());
    if (keyword.empty()) return;
    for (std::size_t i = 0; keyword == "component_names" && i < components; ++i) {
      if (cursor_.line().empty()) return;
    }
  }
}

void LegacyVtk::skip_string() {
  if (cursor_.encoding() == Encoding::text) {
    if (cursor_.line().empty()) reject("the file is truncated in a list of strings");
    return;
  }
  // The top two bits say whether the length takes 8, 4, 2 or 1 bytes.
  const auto first = static_cast<unsigned char>(cursor_.bytes(1)[0]);
  std::size_t length = first & 0x3FU;
  for (const char byte : cursor_.bytes((8U >> (first >> 6U)) - 1)) {
    length = length << 8 | static_cast<unsigned char>(byte);
  }
  cursor_.bytes(length);
}

}  // namespace cruor
