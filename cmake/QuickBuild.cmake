# Keeps the build short. Most of the work for a small file is the standard library's: reading its headers, and
# compiling the same templates again. So the headers are precompiled, and a few files are compiled as one.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "How many source files are compiled as one; 0 is all of a target")

# GCC would otherwise keep collecting garbage among the precompiled headers. The number is in kilobytes.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)

# Inner loops are hot. Code that runs for each row, cell or query is warm, and the rest is cold.
set(FREQBOUND_EFFORT_hot "")
set(FREQBOUND_EFFORT_warm $<$<CONFIG:Release>:-O2>)
set(FREQBOUND_EFFORT_cold $<$<CONFIG:Release>:-O1>)

foreach(effort hot cold)
  file(CONFIGURE OUTPUT headers.cpp CONTENT "")
  add_library(fb_${effort}_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/headers.cpp")
  target_link_libraries(fb_${effort}_headers PRIVATE fmt::fmt)
  target_compile_options(fb_${effort}_headers PRIVATE ${FREQBOUND_EFFORT_${effort}})
  target_precompile_headers(fb_${effort}_headers PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <map>
                            <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <string> <vector> <fmt/ranges.h>)
endforeach()

# freqbound_quick_build(TARGET hot|warm|cold). Names that are private to a file must differ within the target.
function(freqbound_quick_build target effort)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  target_compile_options(${target} PRIVATE ${FREQBOUND_EFFORT_${effort}})
  # A program would get -fPIE, and could not use the headers that were compiled for libraries.
  target_compile_options(${target} PRIVATE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-fPIC>)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    # GCC takes one precompiled header for both -O2 and -O3.
    string(REPLACE warm hot headers fb_${effort}_headers)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()
