find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TBB REQUIRED)

option(CRUOR_VISIBLE_THREADS "Threads that ThreadSanitizer can follow, in place of oneTBB" OFF)

add_library(
  cruor_core STATIC
  backend/backend.cpp
  backend/posix.cpp
  backend/cpu/cpu_backend.cpp
  backend/cpu/instruction_sets.cpp
  backend/cpu/radix_sort.cpp
  backend/cpu/$<$<BOOL:${CRUOR_VISIBLE_THREADS}>:visible_>threads.cpp
  backend/plain/plain_backend.cpp
  geometry/build_bvh.cpp
  geometry/coarsen.cpp
  geometry/grid.cpp
  geometry/pieces.cpp
  geometry/pliant_sheet.cpp
  geometry/refit_tree.cpp
  geometry/region.cpp
  geometry/sheet.cpp
  state/archive.cpp
  surface/cube_cases.cpp
  surface/mesher.cpp
  surface/point_mesher.cpp
  surgery/haptics.cpp
  surgery/opening.cpp
  surgery/tissue_heat.cpp
  world/bleeders.cpp
  world/blockages.cpp
  world/deform.cpp
  world/deformable.cpp
  world/device_particles.cpp
  world/easing.cpp
  world/evacuate.cpp
  world/fill.cpp
  world/gauges.cpp
  world/layout.cpp
  world/liquid.cpp
  world/live.cpp
  world/materials.cpp
  world/organ.cpp
  world/organs.cpp
  world/outlet_feed.cpp
  world/outlet_room.cpp
  world/parts.cpp
  world/restore.cpp
  world/save.cpp
  world/save_organs.cpp
  world/save_simulation.cpp
  world/save_wounds.cpp
  world/saved_state.cpp
  world/scenery.cpp
  world/senses.cpp
  world/simulation.cpp
  world/surfaces.cpp
  world/theatre.cpp
  world/upload.cpp
  world/world.cpp
  world/wound.cpp)
target_link_libraries(cruor_core PUBLIC cruor_definition PRIVATE meshoptimizer::meshoptimizer TBB::tbb ${CMAKE_DL_LIBS})

# Objects for each instruction set, from the same source. The rest of the arguments are flags.
function(cruor_add_instruction_set name highway_target)
  add_library(cruor_${name} OBJECT backend/cpu/meshing_target.cpp backend/cpu/target.cpp)
  target_include_directories(cruor_${name} PRIVATE .)
  target_link_libraries(cruor_${name} PRIVATE hwy::hwy)
  # Without HWY_DISABLE_PCLMUL_AES, Highway takes x86-64-v3 for SSSE3.
  target_compile_definitions(
    cruor_${name} PRIVATE CRUOR_TARGET=${name} CRUOR_TARGET_SYMBOL=${name}_target
                          CRUOR_HWY_TARGET=${highway_target} HWY_DISABLE_PCLMUL_AES)
  target_compile_options(cruor_${name} PRIVATE ${ARGN})
  target_sources(cruor_core PRIVATE $<TARGET_OBJECTS:cruor_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  cruor_add_instruction_set(avx512 HWY_AVX3 -march=x86-64-v4)
  cruor_add_instruction_set(avx2 HWY_AVX2 -march=x86-64-v3)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  cruor_add_instruction_set(neon HWY_NEON)
endif()
cruor_add_instruction_set(baseline HWY_EMU128 -DHWY_COMPILE_ONLY_EMU128 -DHWY_BROKEN_EMU128=0)

include(backend/cuda/cuda.cmake)

# What benchmarks and tests share.
add_library(cruor_measure STATIC measure/all_pairs.cpp measure/dam_break.cpp measure/floors.cpp
  measure/lumpy_ball.cpp)
target_link_libraries(cruor_measure PUBLIC cruor_core)
