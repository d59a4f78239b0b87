file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(freqbound SHARED ${sources})
add_library(freqbound::freqbound ALIAS freqbound)
get_property(layers GLOBAL PROPERTY FREQBOUND_LAYERS)
target_link_libraries(freqbound PRIVATE ${layers})
target_include_directories(freqbound PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(freqbound PUBLIC cxx_std_23)
freqbound_quick_build(freqbound warm)
target_compile_definitions(freqbound PRIVATE FREQBOUND_VERSION="${PROJECT_VERSION}")
freqbound_defer(freqbound highs::highs plain::cadical plain::expat plain::flint plain::gmp plain::icu plain::uchardet
                plain::utf8proc zlib-ng::zlib zstd::libzstd_shared)

# Templates of the standard library would be exported too, and each would cost a look-up at every start.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(freqbound PRIVATE "LINKER:--version-script=${exports}" LINKER:-Bsymbolic-functions)
set_target_properties(freqbound PROPERTIES LINK_DEPENDS "${exports}"
                                           SOVERSION "${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
