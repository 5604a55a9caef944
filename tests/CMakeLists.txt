find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# cruor_add_tests(NAME SOURCES ... LIBRARIES ...)
function(cruor_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main rapidcheck)
  target_compile_definitions(${name} PRIVATE CRUOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests that simulate use every core, and property tests are seeded.
  gtest_discover_tests(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_subdirectory(core)
add_subdirectory(files)
add_subdirectory(scene)
add_subdirectory(validate)
