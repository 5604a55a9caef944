cruor_add_tests(cruor_core_tests
  SOURCES failure_test.cpp flow_test.cpp geometry_test.cpp material_test.cpp organ_test.cpp
          solid_test.cpp thread_test.cpp volume_test.cpp
  LIBRARIES cruor_measure cruor_scene)

# These run on every back end present, and go to a GPU machine with ./dev gpu-pack.
cruor_add_tests(cruor_parity_tests
  SOURCES deform_parity_test.cpp neighbour_test.cpp parity_test.cpp surface_parity_test.cpp
  LIBRARIES cruor_measure)

# Unoptimised builds inline too little for this, and are not shipped.
foreach(set avx2 avx512)
  if(TARGET cruor_${set} AND CMAKE_BUILD_TYPE STREQUAL Release)
    add_test(NAME NoWeakSymbols.${set}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:cruor_${set}>"
                     -DNAMESPACE=${set} -P ${CMAKE_CURRENT_SOURCE_DIR}/weak_symbols.cmake)
  endif()
endforeach()
