# Arm Helium intrinsics on a PC, for C and C++. `find_package(intrinsics-mve)` reads this file.

if(NOT TARGET intrinsics-mve::host)
  add_library(intrinsics-mve::host INTERFACE IMPORTED GLOBAL)
  target_include_directories(intrinsics-mve::host INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include/host")
  target_compile_options(intrinsics-mve::host INTERFACE -D__ARM_FEATURE_MVE=3 -flax-vector-conversions)
  # C++ drops the vectors' alignment of 8 in templates and in `auto &`.
  target_compile_options(intrinsics-mve::host INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-fmax-type-align=8>
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-ignored-attributes>)
  target_compile_features(intrinsics-mve::host INTERFACE c_std_11 cxx_std_17)
endif()
