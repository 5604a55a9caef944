# What hosts call: a world with its scene, snapshots and pictures.
add_library(cruor_host INTERFACE)
target_link_libraries(cruor_host INTERFACE cruor_output cruor_render cruor_scene)
