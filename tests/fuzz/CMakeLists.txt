# Without FREQBOUND_FUZZ the targets are only listed, for clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz PRIVATE fb_release fb_verify)

if(FREQBOUND_FUZZ)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  # Only the code that reads input guides the search, so the other layers run their tests at full speed.
  foreach(layer fb_model fb_verify fb_io fb_release)
    target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
