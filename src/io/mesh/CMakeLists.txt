find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

add_library(cruor_mesh_files STATIC
  assimp_formats.cpp check_spacing.cpp cursor.cpp file_contents.cpp gltf_checks.cpp mesh_builder.cpp
  ply.cpp read_mesh.cpp read_particles.cpp tidy_obj.cpp vtk_legacy.cpp vtk_points.cpp
  vtk_polydata.cpp vtk_xml.cpp)
target_link_libraries(cruor_mesh_files
  PUBLIC cruor_definition
  PRIVATE assimp::assimp nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
