#include "io/output/vtk_series.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "geometry/tessellate.hpp"
#include "io/output/surface_series.hpp"
#include "io/output/vtu.hpp"

namespace cruor {
namespace {

constexpr const char* index_name = "vtk/run.pvd";

bool same(const Pose<double>& a, const Pose<double>& b) {
  return length_squared(a.translation - b.translation) == 0 &&
         length_squared(a.rotation.vector - b.rotation.vector) == 0 &&
         a.rotation.scalar == b.rotation.scalar;
}

/// XML has no way to hold the two last characters of the basic plane, so they are replaced.
std::string xml_text(std::string text) {
  for (const std::string_view barred : {"\ufffe", "\uffff"}) {
    for (auto at = text.find(barred); at != std::string::npos; at = text.find(barred, at)) {
      text.replace(at, barred.size(), "\ufffd");
    }
  }
  return text;
}

}  // namespace

void VtkSeries::resume(const OutputFolder& folder, double time) {
  pugi::xml_document document;
  if (!document.load_file((folder.directory() / index_name).c_str())) return;
  for (const pugi::xml_node entry : document.child("VTKFile").child("Collection")) {
    const double own = entry.attribute("timestep").as_double();
    if (own >= time) break;
    if (frames_.empty() || frames_.back().time != own) frames_.push_back({own, {}});
    frames_.back().parts.push_back(
        {entry.attribute("name").value(), entry.attribute("file").value()});
  }
}

void VtkSeries::add_frame(const OutputFolder& folder, std::uint64_t number, double time,
                          const World& world, std::span<const Particle> particles,
                          std::span<const SurfaceMesh> surfaces) {
  Frame frame{time, {}};
  // A file's name never comes from the scene, so it cannot lead out of the folder.
  const auto add = [&](const std::string& name, const std::string& stem, const std::string& vtu) {
    frame.parts.push_back({name, fmt::format("{}_{:05}.vtu", stem, number)});
    folder.write("vtk/" + frame.parts.back().file, vtu);
  };
  add("liquid", "liquid", liquid_vtu(particles));

  const WorldDefinition& definition = world.definition();
  const DomainDefinition& domain = definition.domain.value();
  const bool is_first = poses_.empty();
  poses_.resize(definition.solids.size());
  for (std::size_t i = 0; i < definition.solids.size(); ++i) {
    const SolidDefinition& solid = definition.solids[i];
    const Pose<double> pose = world.solid_pose(i);
    if (solid.deformable) {
      add(solid.name, fmt::format("solid{}", i), solid_vtu(world.deformed_solid(i).mesh));
    } else if (!is_first && same(pose, poses_[i])) {
      frame.parts.push_back(frames_.back().parts[1 + i]);
    } else {
      add(solid.name, fmt::format("solid{}", i),
          solid_vtu(tessellate(solid.shape, pose, {domain.min, domain.max})));
      poses_[i] = pose;
    }
  }
  for (int i = 0; const SurfaceMesh& surface : surfaces) {
    add(name_of(surface, definition) + " surface", fmt::format("surface{}", i++),
        surface_vtu(surface));
  }
  frames_.push_back(std::move(frame));
}

void VtkSeries::write_index(const OutputFolder& folder) const {
  if (frames_.empty()) return;
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("VTKFile");
  root.append_attribute("type") = "Collection";
  root.append_attribute("version") = "1.0";
  pugi::xml_node collection = root.append_child("Collection");
  for (const Frame& frame : frames_) {
    for (int index = 0; const Part& part : frame.parts) {
      pugi::xml_node entry = collection.append_child("DataSet");
      entry.append_attribute("timestep") = frame.time;
      entry.append_attribute("part") = index++;
      entry.append_attribute("name") = xml_text(part.name).c_str();
      entry.append_attribute("file") = part.file.c_str();
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  folder.write(index_name, text.view());
}

}  // namespace cruor
