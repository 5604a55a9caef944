#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/mesh/cursor.hpp"

namespace cruor {

/// A VTK XML file of any kind of data set. It refers to `data`, which must outlive it.
class XmlVtk {
 public:
  explicit XmlVtk(std::string_view data);

  pugi::xml_node root() const { return root_; }

  /// The first `size` numbers of a DataArray: text, base64 or appended, with or without zlib.
  /// Read each array once: all that is read counts towards the file's limits.
  std::vector<double> array(pugi::xml_node node, std::size_t size);

  std::vector<double> points(pugi::xml_node piece);  ///< x, y, z, x, ...

 private:
  class ArrayBytes;

  std::vector<double> decode(pugi::xml_node node, std::size_t size);
  std::string unpack(ArrayBytes& source);

  pugi::xml_document document_;
  pugi::xml_node root_;
  Encoding encoding_ = Encoding::little_endian;
  std::string_view header_type_, compressor_;
  std::string_view appended_;
  bool is_appended_raw_ = false;
  std::size_t appended_read_ = 0, inflated_ = 0;  ///< bytes so far
};

}  // namespace cruor
