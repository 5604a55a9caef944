cruor_add_tests(cruor_core_tests
  SOURCES flow_test.cpp geometry_test.cpp solid_test.cpp thread_test.cpp volume_test.cpp
  LIBRARIES cruor_measure)

# These run on every back end present, and go to a GPU machine with ./dev gpu-pack.
cruor_add_tests(cruor_parity_tests SOURCES neighbour_test.cpp parity_test.cpp LIBRARIES cruor_measure)
