find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_executable(cruor
  bench.cpp bench_features.cpp bench_scenes.cpp
  check.cpp checkpoint.cpp child_process.cpp main.cpp movie.cpp platform.cpp progress_bar.cpp
  random_scenes.cpp recorder.cpp run.cpp sequence.cpp surface.cpp tamponade.cpp tamponade_options.cpp tamponade_report.cpp
  validate.cpp write_list.cpp
  view/controls.cpp view/painter.cpp view/panel.cpp view/view.cpp view/window.cpp)
target_include_directories(cruor PRIVATE .)
target_link_libraries(cruor
  PRIVATE cruor_host cruor_live cruor_measure cruor_mesh_files cruor_output cruor_render cruor_report
          cruor_scene cruor_validate CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::imgui glfw)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS CRUOR_VERSION="${PROJECT_VERSION}")
set_target_properties(cruor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
