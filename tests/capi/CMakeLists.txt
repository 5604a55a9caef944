# These see the engine as a host does: through libcruor alone.
cruor_add_tests(capi_tests SOURCES guard_test.cpp world_test.cpp LIBRARIES Cruor::cruor)

# Its allocator takes the library's allocations too, so that need not be built again.
add_executable(capi_leaks leaks.cpp)
target_link_libraries(capi_leaks PRIVATE Cruor::cruor)
target_compile_options(capi_leaks PRIVATE -fsanitize=address)
# Where addresses are very random, this sanitizer can fail to start a movable program.
target_link_options(capi_leaks PRIVATE -fsanitize=address -no-pie)
set_target_properties(capi_leaks PROPERTIES CXX_STANDARD 17)
add_test(NAME Leaks.AHundredWorldsLeaveNothing COMMAND capi_leaks)
