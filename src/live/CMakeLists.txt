# Operating a world by hand, and replaying that. It needs no window and no OpenGL.
add_library(cruor_live STATIC
  command.cpp fingerprint.cpp hand.cpp live_world.cpp operable.cpp orbit.cpp recording.cpp
  replay.cpp take.cpp)
target_link_libraries(cruor_live
  PUBLIC cruor_core cruor_scene
  PRIVATE cruor_mesh_files cruor_output)
