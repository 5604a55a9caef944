add_library(cruor_report STATIC history.cpp key_frames.cpp plot.cpp report.cpp)
target_link_libraries(cruor_report PUBLIC cruor_output)
