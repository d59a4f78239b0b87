# The build type Sanitize: AddressSanitizer and UndefinedBehaviorSanitizer, set up to compile fast.
add_compile_options(-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined)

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
