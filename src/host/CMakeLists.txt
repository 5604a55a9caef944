find_package(ZLIB REQUIRED)

# What hosts call: a world with its scene, snapshots and pictures.
add_library(cruor_host STATIC hosted_world.cpp pictures.cpp snapshot.cpp)
target_link_libraries(cruor_host
  PUBLIC cruor_output cruor_render cruor_scene
  PRIVATE cruor_mesh_files ZLIB::ZLIB)
