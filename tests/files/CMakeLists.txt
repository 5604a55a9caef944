find_package(ZLIB REQUIRED)

cruor_add_tests(mesh_file_tests
  SOURCES mesh_formats_test.cpp particles_test.cpp vtk_test.cpp
  LIBRARIES cruor_mesh_files ZLIB::ZLIB)
cruor_add_tests(output_tests SOURCES output_test.cpp report_test.cpp LIBRARIES cruor_report)
