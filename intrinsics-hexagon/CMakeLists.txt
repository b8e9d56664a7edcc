# For `add_subdirectory` and `FetchContent`.
cmake_minimum_required(VERSION 3.18)
include(${CMAKE_CURRENT_LIST_DIR}/intrinsics-hexagon-config.cmake)
