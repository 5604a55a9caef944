target_sources(cruor_definition PRIVATE tissue/anatomy.cpp tissue/check_tissue.cpp)
target_sources(
  cruor_core
  PRIVATE tissue/advance.cpp
          tissue/aspirator.cpp
          tissue/boundary.cpp
          tissue/contact.cpp
          tissue/cut_patches.cpp
          tissue/elasticity.cpp
          tissue/elements.cpp
          tissue/loose_pieces.cpp
          tissue/obstacles.cpp
          tissue/readings.cpp
          tissue/save.cpp
          tissue/scalpel.cpp
          tissue/seams.cpp
          tissue/soft_tissue.cpp
          tissue/stepper.cpp
          tissue/vasculature.cpp
          tissue/voxelise.cpp
          tissue/voxels.cpp)
# Its wide vectors are passed only to inlined functions, so they never meet a calling convention.
set_source_files_properties(tissue/elasticity.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
