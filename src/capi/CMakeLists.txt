# libcruor: the whole engine behind include/cruor. The name `cruor` is the program's target.
add_library(cruor_c SHARED
  callbacks.cpp defaults.cpp definitions.cpp drawing.cpp editing.cpp entries.cpp guard.cpp
  reading.cpp solids.cpp stepping.cpp values.cpp worlds.cpp)
add_library(Cruor::cruor ALIAS cruor_c)
target_include_directories(cruor_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(cruor_c PRIVATE cruor_host)
set_source_files_properties(guard.cpp PROPERTIES
  COMPILE_DEFINITIONS CRUOR_VERSION="${PROJECT_VERSION}")
set_target_properties(cruor_c PROPERTIES
  OUTPUT_NAME cruor
  EXPORT_NAME cruor
  DEFINE_SYMBOL CRUOR_EXPORTS
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The engine's own symbols stay inside, so they can neither clash with a host's nor be replaced.
# It is never unloaded, as Mono would have it at exit: oneTBB's workers outlive the last world.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(cruor_c PRIVATE
    LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:-z,nodelete)
  set_target_properties(cruor_c PROPERTIES LINK_DEPENDS ${exports})
endif()
