# Qualcomm Hexagon intrinsics on a PC, for C and C++. `find_package(intrinsics-hexagon)` reads this file.

if(NOT TARGET intrinsics-hexagon::host)
  add_library(intrinsics-hexagon::host INTERFACE IMPORTED GLOBAL)
  target_include_directories(intrinsics-hexagon::host INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include/host")
  target_compile_options(intrinsics-hexagon::host INTERFACE -fno-strict-aliasing -flax-vector-conversions)
  target_compile_features(intrinsics-hexagon::host INTERFACE c_std_11 cxx_std_17)
endif()
