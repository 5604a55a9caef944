# Copy this folder, and then: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(CruorExamples LANGUAGES C CXX)

if(NOT TARGET Cruor::cruor)
  find_package(Cruor 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(wound_and_suction wound_and_suction.c)
target_link_libraries(wound_and_suction PRIVATE Cruor::cruor)

add_executable(haptic_loop haptic_loop.cpp)
target_compile_features(haptic_loop PRIVATE cxx_std_20)
target_link_libraries(haptic_loop PRIVATE Cruor::cruor Threads::Threads)
