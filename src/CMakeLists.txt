# Definitions and their checks: all that reading a scene needs of the engine.
add_library(cruor_definition STATIC
  geometry/shape.cpp
  geometry/tessellate.cpp
  surface/surface_mesh.cpp
  world/check.cpp
  world/check_deforming.cpp
  world/check_entries.cpp
  world/check_fit.cpp
  world/check_shape.cpp
  world/complete.cpp
  world/complete_interfaces.cpp
  world/misfit_mesh.cpp
  world/presets.cpp
  world/scalpel_body.cpp
  world/tissues.cpp
  world/tools.cpp
  world/vessels.cpp)
target_include_directories(cruor_definition PUBLIC .)
target_link_libraries(cruor_definition PUBLIC fmt::fmt)

include(core.cmake)
include(eye/eye.cmake)
include(tissue/tissue.cmake)
add_subdirectory(capi)
add_subdirectory(host)
add_subdirectory(io)
add_subdirectory(live)
add_subdirectory(render)
add_subdirectory(validate)
