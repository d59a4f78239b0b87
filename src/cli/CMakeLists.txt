# An object library, since the Python package links the same commands.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fb_cli OBJECT ${sources})
target_include_directories(fb_cli PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(fb_cli PUBLIC freqbound fmt::fmt PRIVATE CLI11::CLI11)
freqbound_quick_build(fb_cli cold)

add_executable(freqbound_command)
set_target_properties(freqbound_command PROPERTIES OUTPUT_NAME freqbound)
target_link_libraries(freqbound_command PRIVATE fb_cli)
