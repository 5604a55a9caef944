add_executable(drop_area drop_area.cpp)
target_link_libraries(drop_area PRIVATE cruor_report cruor_scene)
target_compile_definitions(drop_area PRIVATE CRUOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(mesh_update mesh_update.cpp)
target_link_libraries(mesh_update PRIVATE cruor_measure)

add_executable(call_times call_times.cpp)
target_link_libraries(call_times PRIVATE Cruor::cruor)
