# Arm Helium intrinsics on a PC, for C and C++. `find_package(intrinsics-mve)` reads this file.

if(NOT TARGET intrinsics-mve::host)
  add_library(intrinsics-mve::host INTERFACE IMPORTED GLOBAL)
  target_include_directories(intrinsics-mve::host INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include/host")
  target_compile_options(intrinsics-mve::host INTERFACE -D__ARM_FEATURE_MVE=3 -flax-vector-conversions)
  target_compile_features(intrinsics-mve::host INTERFACE c_std_11 cxx_std_17)
endif()
