cruor_add_tests(cruor_validate_tests
  SOURCES cases_test.cpp measures_test.cpp random_test.cpp
  LIBRARIES cruor_validate)
