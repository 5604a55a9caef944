find_package(nlohmann_json REQUIRED)

add_library(cruor_scene STATIC
  codec.cpp
  eye_fields.cpp
  fields.cpp
  json.cpp
  json_advice.cpp
  json_path.cpp
  look_fields.cpp
  material_fields.cpp
  mesh_library.cpp
  quantity.cpp
  scene.cpp
  scene_changes.cpp
  shape_fields.cpp
  surface_fields.cpp
  surgery_fields.cpp
  tissue_fields.cpp
  unit.cpp)
target_link_libraries(cruor_scene
  PUBLIC cruor_definition cruor_look
  PRIVATE cruor_mesh_files nlohmann_json::nlohmann_json)
