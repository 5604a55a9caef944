#include "io/mesh/file_limits.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/vtk_legacy.hpp"
#include "io/mesh/vtk_xml.hpp"

namespace cruor {
namespace {

using AddCell = void (MeshBuilder::*)(std::span<const double>);

void add_cells(const VtkCells& cells, AddCell add, MeshBuilder& mesh) {
  std::size_t begin = 0;
  for (const double offset : cells.ends) {
    const std::size_t end = to_count(offset);
    if (end < begin || end > cells.corners.size()) reject("cell offset {} is out of range", end);
    (mesh.*add)(std::span(cells.corners).subspan(begin, end - begin));
    begin = end;
  }
}

void require_polydata(std::string_view dataset) {
  if (lower_case(dataset) == "polydata") return;
  reject("the data set is {}, not polydata; ParaView's Extract Surface filter converts it",
         excerpt(dataset));
}

std::size_t count_of(pugi::xml_node piece, const std::string& kind) {
  return Cursor(piece.attribute(("NumberOf" + kind).c_str()).as_string("0")).count();
}

VtkCells cells_of(XmlVtk& file, pugi::xml_node piece, const char* kind) {
  const auto named = [&](const char* name) {
    return piece.child(kind).find_child_by_attribute("DataArray", "Name", name);
  };
  VtkCells cells;
  cells.ends = file.array(named("offsets"), count_of(piece, kind));
  if (!cells.ends.empty()) {
    cells.corners = file.array(named("connectivity"), to_count(cells.ends.back()));
  }
  return cells;
}

}  // namespace

void read_legacy_polydata(std::string_view data, MeshBuilder& mesh) {
  LegacyVtk file(data);
  require_polydata(file.dataset());
  while (true) {
    const std::string section = file.next_section();
    if (section.empty() || section == "point_data" || section == "cell_data") return;
    if (section == "points") {
      mesh.add_points(file.points());
    } else if (section == "polygons") {
      add_cells(file.cells(), &MeshBuilder::add_polygon, mesh);
    } else if (section == "triangle_strips") {
      add_cells(file.cells(), &MeshBuilder::add_strip, mesh);
    } else if (section == "vertices" || section == "lines") {
      file.cells();
    } else {
      reject("expected a section of polydata, but found {}", excerpt(section));
    }
  }
}

void read_xml_polydata(std::string_view data, MeshBuilder& mesh) {
  XmlVtk file(data);
  require_polydata(file.root().attribute("type").value());
  for (const pugi::xml_node piece : file.root().child("PolyData").children("Piece")) {
    mesh.add_points(file.points(piece));
    add_cells(cells_of(file, piece, "Polys"), &MeshBuilder::add_polygon, mesh);
    add_cells(cells_of(file, piece, "Strips"), &MeshBuilder::add_strip, mesh);
  }
}

}  // namespace cruor
