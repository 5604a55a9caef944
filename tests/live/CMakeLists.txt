cruor_add_tests(live_tests
  SOURCES hand_test.cpp live_world_test.cpp orbit_test.cpp replay_test.cpp
  LIBRARIES cruor_live)
