# What reading a scene needs of the renderer. It links no OpenGL.
add_library(cruor_look STATIC appearances.cpp eye_look.cpp look.cpp)
target_link_libraries(cruor_look PUBLIC cruor_definition)

find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(
  OUTPUT shader_text.cpp
  COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=shader_text.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  VERBATIM)

add_library(cruor_render STATIC
  carriers.cpp
  eye_model.cpp
  film.cpp
  framing.cpp
  gl.cpp
  headless_context.cpp
  legend.cpp
  liquid_passes.cpp
  mark_table.cpp
  particle_passes.cpp
  program.cpp
  rehearsal.cpp
  renderer.cpp
  rig.cpp
  save_stains.cpp
  solid_model.cpp
  solid_passes.cpp
  stage.cpp
  stains.cpp
  studio.cpp
  tissue_model.cpp
  view.cpp
  shader_text.cpp)
target_link_libraries(cruor_render PUBLIC cruor_core cruor_look glm::glm PkgConfig::epoxy)
