# What reading a scene needs of the renderer. It links no OpenGL.
add_library(cruor_look STATIC appearances.cpp look.cpp)
target_link_libraries(cruor_look PUBLIC cruor_definition)
