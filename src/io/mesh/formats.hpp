#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/mesh/mesh_builder.hpp"

// A reader for each format. All throw InputError with no place.
namespace cruor {

void read_obj(std::string_view data, const std::string& part, MeshBuilder& mesh);
void read_stl(std::string_view data, const std::string& part, MeshBuilder& mesh);
void read_gltf(std::string_view data, const std::filesystem::path& file, const std::string& part,
               MeshBuilder& mesh);
void read_ply(std::string_view data, MeshBuilder& mesh);
void read_legacy_polydata(std::string_view data, MeshBuilder& mesh);
void read_xml_polydata(std::string_view data, MeshBuilder& mesh);

/// The points alone, of an unstructured grid or polydata.
void read_legacy_points(std::string_view data, MeshBuilder& cloud);
void read_xml_points(std::string_view data, MeshBuilder& cloud);

}  // namespace cruor
