cruor_add_tests(cruor_scene_tests
  SOURCES complete_test.cpp interface_test.cpp quantity_test.cpp scene_test.cpp
  LIBRARIES cruor_scene)
