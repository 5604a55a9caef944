# What `cmake --install` gives. Each component can be installed alone, and the prefix can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS cruor COMPONENT program)

install(TARGETS cruor_c EXPORT Cruor
  LIBRARY COMPONENT library NAMELINK_COMPONENT development
  RUNTIME COMPONENT library
  ARCHIVE COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT development)

# The library has no dependency that its users must find, so its targets are the whole package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Cruor)
install(EXPORT Cruor FILE CruorConfig.cmake NAMESPACE Cruor:: DESTINATION ${package_folder}
        COMPONENT development)
write_basic_package_version_file(CruorConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/CruorConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT development)

file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/cruor.pc.in cruor.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cruor.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT development)

install(DIRECTORY examples docs DESTINATION ${CMAKE_INSTALL_DATADIR}/cruor COMPONENT examples)
install(DIRECTORY bindings/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/cruor COMPONENT csharp)
