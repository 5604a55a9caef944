add_subdirectory(mesh)
add_subdirectory(scene)
add_subdirectory(output)
add_subdirectory(report)
