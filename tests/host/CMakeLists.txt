cruor_add_tests(cruor_host_tests SOURCES change_test.cpp snapshot_test.cpp LIBRARIES cruor_host)
