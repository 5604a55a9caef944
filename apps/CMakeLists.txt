find_package(CLI11 REQUIRED)

add_executable(cruor
  bench.cpp check.cpp child_process.cpp main.cpp movie.cpp platform.cpp progress_bar.cpp
  recorder.cpp run.cpp sequence.cpp surface.cpp validate.cpp write_list.cpp)
target_link_libraries(cruor
  PRIVATE cruor_measure cruor_mesh_files cruor_output cruor_render cruor_report cruor_scene
          cruor_validate CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS CRUOR_VERSION="${PROJECT_VERSION}")
set_target_properties(cruor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
