# Cases with known answers, which use only the public World.
add_library(cruor_validate STATIC
  cases.cpp drops.cpp energy.cpp exact.cpp measures.cpp shear.cpp spreading.cpp tamponade.cpp tanks.cpp
  hard/far.cpp hard/gaps.cpp hard/leaks.cpp hard/motion.cpp hard/sources.cpp hard/starts.cpp
  random/crossings.cpp random/energy_books.cpp random/invariants.cpp random/scenes.cpp)
target_link_libraries(cruor_validate PUBLIC cruor_core)
