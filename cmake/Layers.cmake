# freqbound_layer(NAME hot|warm|cold LIBRARY...): the static library fb_NAME, from every source file in the current folder.
function(freqbound_layer name effort)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(fb_${name} STATIC ${sources})
  target_include_directories(fb_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(fb_${name} PUBLIC ${ARGN})
  freqbound_quick_build(fb_${name} ${effort})
  set_property(GLOBAL APPEND PROPERTY FREQBOUND_LAYERS fb_${name})
endfunction()
