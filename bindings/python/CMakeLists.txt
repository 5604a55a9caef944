# The Python package. A wheel installs it; any other build lays it out in python/ of the build folder.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(cruor_python STABLE_ABI NB_SUPPRESS_WARNINGS
  src/batch.cpp src/module.cpp src/reads.cpp)
target_link_libraries(cruor_python PRIVATE cruor_host)
target_compile_definitions(cruor_python PRIVATE CRUOR_VERSION="${PROJECT_VERSION}")
if(LINUX)
  # The engine's symbols stay private, so they clash with no other module's, and calls are direct.
  target_link_options(cruor_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set(package ${PROJECT_BINARY_DIR}/python/cruor)
set_target_properties(cruor_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

if(SKBUILD)
  install(TARGETS cruor_python DESTINATION cruor COMPONENT python)
  install(TARGETS cruor DESTINATION cruor/bin COMPONENT python)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION cruor COMPONENT python
          PATTERN embed EXCLUDE)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/embed/python DESTINATION cruor/examples/embed
          COMPONENT python PATTERN __pycache__ EXCLUDE)
  return()
endif()

file(MAKE_DIRECTORY ${package}/bin)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/cruor ${package}/bin/cruor SYMBOLIC)
file(GLOB parts CONFIGURE_DEPENDS cruor/*.py cruor/*.pyi)
foreach(part ${parts} ${CMAKE_CURRENT_SOURCE_DIR}/cruor/envs ${PROJECT_SOURCE_DIR}/examples)
  cmake_path(GET part FILENAME name)
  file(CREATE_LINK ${part} ${package}/${name} SYMBOLIC)
endforeach()
