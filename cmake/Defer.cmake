# freqbound_defer(TARGET LIBRARY...): TARGET loads each shared library only when its layers first call it.
function(freqbound_defer target)
  # The stubs are for the platform of the pinned libraries. Under a sanitizer, dlopen ignores our search path.
  if(FREQBOUND_SYSTEM_LIBRARIES OR NOT CMAKE_BUILD_TYPE MATCHES "Rel|Debug" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
  endif()
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
  get_property(layers GLOBAL PROPERTY FREQBOUND_LAYERS)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE libraries)
  set(script "${PROJECT_SOURCE_DIR}/cmake/defer_libraries.py")
  add_custom_command(OUTPUT stubs.cpp DEPENDS ${layers} "${script}" VERBATIM
                     COMMAND Python::Interpreter "${script}" --nm "${CMAKE_NM}" --readelf "${CMAKE_READELF}"
                             --archives ${archives} --libraries ${libraries} --output stubs.cpp)
  # A target of their own, or all of TARGET's files would wait for the layers.
  add_library(${target}_stubs OBJECT stubs.cpp "${PROJECT_SOURCE_DIR}/src/api/deferred/first_call.cpp")
  target_link_libraries(${target}_stubs PRIVATE fb_base)
  # Link-time optimisation does not see what assembly defines or calls.
  target_compile_options(${target}_stubs PRIVATE -fno-lto)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_stubs>)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()
