find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

add_library(cruor_output STATIC
  base64.cpp metrics.cpp output_folder.cpp particle_ply.cpp picture_files.cpp summary.cpp
  surface_files.cpp surface_series.cpp vtk_series.cpp vtu.cpp whole_file.cpp)
target_link_libraries(cruor_output
  PUBLIC cruor_core cruor_definition
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml ZLIB::ZLIB)
