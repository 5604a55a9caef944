#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/vtk_legacy.hpp"
#include "io/mesh/vtk_xml.hpp"

namespace cruor {

void read_legacy_points(std::string_view data, MeshBuilder& cloud) {
  LegacyVtk file(data);
  if (file.dataset() != "unstructured_grid" && file.dataset() != "polydata") {
    reject("the data set is {}; particles come as an unstructured grid or polydata",
           excerpt(file.dataset()));
  }
  if (const std::string section = file.next_section(); section != "points") {
    reject("the file is truncated or broken: expected POINTS, but found {}", excerpt(section));
  }
  cloud.add_points(file.points());
}

void read_xml_points(std::string_view data, MeshBuilder& cloud) {
  XmlVtk file(data);
  const std::string type = file.root().attribute("type").value();
  if (type != "UnstructuredGrid" && type != "PolyData") {
    reject("the data set is {}; particles come as an UnstructuredGrid or PolyData", excerpt(type));
  }
  const pugi::xml_node dataset = file.root().child(type.c_str());
  if (!dataset) reject("the file has no {} element", type);
  for (const pugi::xml_node piece : dataset.children("Piece")) cloud.add_points(file.points(piece));
}

}  // namespace cruor
