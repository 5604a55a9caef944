find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)

set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
set(instrumented
  -O1 ${sanitizers} -fsanitize=fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only
  -D_GLIBCXX_ASSERTIONS)

# The other code is linked but never run, so it is not even optimised.
foreach(library core definition host look mesh_files scene)
  target_compile_options(cruor_${library} PRIVATE ${instrumented})
endforeach()
foreach(source carriers save_stains stains)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/render/${source}.cpp TARGET_DIRECTORY cruor_render
               PROPERTY COMPILE_OPTIONS ${instrumented})
endforeach()
# No check on saved state can bound a step's fixed-point sums. What they do to memory is still watched.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/backend/plain/plain_backend.cpp
             TARGET_DIRECTORY cruor_core PROPERTY COMPILE_OPTIONS -fno-sanitize=float-cast-overflow)

# cruor_add_fuzzer(PARSER LIBRARIES...)
function(cruor_add_fuzzer parser)
  set(target ${parser}_fuzzer)
  add_executable(${target} ${target}.cpp)
  target_compile_options(${target} PRIVATE ${instrumented})
  target_include_directories(${target} PRIVATE ..)
  target_compile_definitions(${target} PRIVATE CRUOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE ${ARGN})
  target_link_options(${target} PRIVATE ${sanitizers} -fsanitize=fuzzer)
endfunction()

cruor_add_fuzzer(ply cruor_mesh_files)
cruor_add_fuzzer(quantity cruor_scene)
cruor_add_fuzzer(scene cruor_scene)
cruor_add_fuzzer(snapshot cruor_host hwy::hwy ZLIB::ZLIB)
cruor_add_fuzzer(vtk cruor_mesh_files)
