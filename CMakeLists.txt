cmake_minimum_required(VERSION 3.25)
project(freqbound VERSION 0.1.0 LANGUAGES CXX)

option(FREQBOUND_SYSTEM_LIBRARIES "Use installed libraries instead of unpacking pinned builds" OFF)
option(FREQBOUND_TESTS "Build the C++ tests" OFF)
option(FREQBOUND_BENCH "Build the benchmark programs" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(-Wall -Wextra -Wshadow)
# GCC 12 reports overlaps that cannot happen in std::string (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer includes only from those before it.
foreach(layer base kernels model verify deduce mine lp bound audit io api cli)
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt")
    add_subdirectory(src/${layer})
  endif()
endforeach()

if(FREQBOUND_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
if(FREQBOUND_BENCH)
  add_subdirectory(bench)
endif()
