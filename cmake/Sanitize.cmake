# The build type Sanitize, set up to compile fast.
set(FREQBOUND_SANITIZERS "address,undefined" CACHE STRING "What the build type Sanitize passes to -fsanitize")
add_compile_options(-Og -g1 -fsanitize=${FREQBOUND_SANITIZERS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${FREQBOUND_SANITIZERS})

# A target with many files is worth its own precompiled header.
function(freqbound_precompile_headers folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(sources ${target} SOURCES)
    list(LENGTH sources count)
    if(count GREATER_EQUAL 5)
      target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional>
                                <ranges> <set> <span> <string> <vector> <fmt/format.h>)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child ${children})
    freqbound_precompile_headers("${child}")
  endforeach()
endfunction()
cmake_language(DEFER CALL freqbound_precompile_headers "${PROJECT_SOURCE_DIR}")
