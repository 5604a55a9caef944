cmake_minimum_required(VERSION 3.25)
project(Cruor VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CTest)
option(CRUOR_FUZZ "Build the fuzzers of tests/fuzz, which need Clang" OFF)

# Contraction would make the bits depend on the compiler's choices; mul_add fuses where it pays.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers;-ffp-contract=off;-fno-math-errno>")

find_package(fmt REQUIRED)

add_subdirectory(src)
add_subdirectory(apps)
include(cmake/install.cmake)
option(CRUOR_PYTHON "Build the Python package; it needs nanobind" OFF)
if(CRUOR_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(BUILD_TESTING)
  enable_language(C)
  add_subdirectory(examples/embed)
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()
if(CRUOR_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
