#include <algorithm>
#include <optional>

#include "io/mesh/cursor.hpp"
#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"

// Assimp 5.2 is not used for PLY: it misreads binary data that starts with a line feed, and makes
// up the missing part of a truncated text file.
namespace cruor {
namespace {

struct Property {
  std::string_view name;
  NumberType type;
  std::optional<NumberType> length_type;  ///< for a list
};

struct Element {
  std::string_view name;
  std::size_t count = 0;
  std::vector<Property> properties;
};

Encoding encoding_named(std::string_view name) {
  if (name == "ascii") return Encoding::text;
  if (name == "binary_little_endian") return Encoding::little_endian;
  if (name == "binary_big_endian") return Encoding::big_endian;
  reject("unknown PLY format {}", excerpt(name));
}

Property read_property(Cursor& line) {
  Property property;
  if (line.peek_word() == "list") {
    line.word();
    property.length_type = number_type(line.word());
  }
  property.type = number_type(line.word());
  property.name = line.word();
  return property;
}

std::vector<Element> read_header(Cursor& cursor) {
  if (lower_case(cursor.word()) != "ply") reject("not a PLY file: it does not start with \"ply\"");
  std::vector<Element> elements;
  while (!cursor.peek_word().empty()) {
    const std::string_view keyword = cursor.word();
    Cursor line = cursor.over(cursor.line());
    if (keyword == "end_header") return elements;
    if (keyword == "format") {
      cursor.set_encoding(encoding_named(line.word()));
    } else if (keyword == "element") {
      elements.push_back({line.word(), line.count(), {}});
    } else if (keyword == "property" && !elements.empty()) {
      elements.back().properties.push_back(read_property(line));
    }
  }
  reject("the file is truncated: no line starts with \"end_header\"");
}

/// Calls `use(property, numbers)` for each property of each item in turn.
template <class Use>
void read_items(Cursor& cursor, const Element& element, Use use) {
  std::vector<double> numbers;
  for (std::size_t item = 0; item < element.count && !element.properties.empty(); ++item) {
    for (const Property& property : element.properties) {
      const std::size_t length =
          property.length_type ? to_count(cursor.number(*property.length_type)) : 1;
      cursor.require_room(property.type, length);
      numbers.resize(length);
      for (double& number : numbers) number = cursor.number(property.type);
      use(property, numbers);
    }
  }
}

std::vector<double> read_points(Cursor& cursor, const Element& element) {
  for (const std::string_view axis : {"x", "y", "z"}) {
    if (std::ranges::count(element.properties, axis, &Property::name) != 1) {
      reject("the vertices need one property called {}", axis);
    }
  }
  cursor.require_room(number_type("char"), 3 * element.count);
  std::vector<double> points;
  read_items(cursor, element, [&](const Property& property, std::span<const double> numbers) {
    if (&property == element.properties.data()) points.resize(points.size() + 3);
    if (property.name != "x" && property.name != "y" && property.name != "z") return;
    if (property.length_type) reject("a vertex's {} is a list", property.name);
    points[points.size() - 3 + (property.name[0] - 'x')] = numbers[0];
  });
  return points;
}

}  // namespace

void read_ply(std::string_view data, MeshBuilder& mesh) {
  Cursor cursor = Cursor::of_file(data);
  const std::vector<Element> elements = read_header(cursor);
  if (std::ranges::count(elements, "vertex", &Element::name) == 0) {
    reject("the header has no element called vertex");
  }
  for (const Element& element : elements) {
    if (element.name == "vertex") {
      mesh.add_points(read_points(cursor, element));
      continue;
    }
    if (element.name == "face") require_at_most(element.count, max_triangles, "faces");
    read_items(cursor, element, [&](const Property& property, std::span<const double> corners) {
      if (property.name != "vertex_indices" && property.name != "vertex_index") return;
      if (element.name == "face") mesh.add_polygon(corners);
      while (element.name == "tristrips" && !corners.empty()) {
        const std::size_t length = std::ranges::find(corners, -1.0) - corners.begin();
        mesh.add_strip(corners.first(length));
        corners = corners.subspan(std::min(length + 1, corners.size()));
      }
    });
  }
}

}  // namespace cruor
