find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

add_library(cruor_output STATIC
  metrics.cpp output_folder.cpp particle_ply.cpp summary.cpp tessellate.cpp vtk_series.cpp vtu.cpp)
target_link_libraries(cruor_output
  PUBLIC cruor_core cruor_definition
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
