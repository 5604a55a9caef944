#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace cruor {

/// A VTK XML file of any kind of data set. It refers to `data`, which must outlive it.
class XmlVtk {
 public:
  explicit XmlVtk(std::string_view data);

  pugi::xml_node root() const { return document_.child("VTKFile"); }

  /// The first `size` numbers of a DataArray: text, base64 or appended, with or without zlib.
  std::vector<double> array(pugi::xml_node node, std::size_t size) const;

  std::vector<double> points(pugi::xml_node piece) const;  ///< x, y, z, x, ...

 private:
  pugi::xml_document document_;
  std::string_view appended_;
};

}  // namespace cruor
