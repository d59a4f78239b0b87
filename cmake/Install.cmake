# What `cmake --install` and the wheel hold. Both work with the build folder gone.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(freqbound PROPERTIES INSTALL_RPATH "$ORIGIN")
if(SKBUILD OR NOT FREQBOUND_SYSTEM_LIBRARIES)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
endif()

if(SKBUILD)
  set(libraries freqbound/lib)
  set(licences "${SKBUILD_METADATA_DIR}/licenses/bundled")
  set(binaries "${SKBUILD_SCRIPTS_DIR}/freqbound" "freqbound/$<TARGET_FILE_NAME:_core>"
               "freqbound/$<TARGET_FILE_NAME:_command>")
  # Where the package lies, seen from the scripts: in a venv or with --user, on Fedora, on Debian, with --target.
  set(python "python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}")
  set(places "lib/${python}/site-packages" "lib64/${python}/site-packages" "lib/${python}/dist-packages" .)
  list(TRANSFORM places REPLACE "(.+)" "$ORIGIN/../\\1/${libraries}")
  set_target_properties(freqbound_script PROPERTIES INSTALL_RPATH "${places}")
  set_target_properties(_core _command PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
  install(TARGETS freqbound LIBRARY DESTINATION ${libraries} NAMELINK_SKIP)
  install(TARGETS _core _command LIBRARY DESTINATION freqbound)
  install(TARGETS freqbound_script RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  file(GLOB nanobind_licence "${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE")
  install(FILES ${nanobind_licence} DESTINATION "${licences}/nanobind")
else()
  set(libraries "${CMAKE_INSTALL_LIBDIR}")
  set(licences "${CMAKE_INSTALL_DOCDIR}/bundled")
  set(binaries "${CMAKE_INSTALL_BINDIR}/freqbound")
  file(RELATIVE_PATH place "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(freqbound_command PROPERTIES INSTALL_RPATH "$ORIGIN/${place}")
  install(TARGETS freqbound EXPORT freqbound INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(TARGETS freqbound_command)
  install(DIRECTORY include/freqbound TYPE INCLUDE)
  install(FILES LICENSE TYPE DOC)
  set(package "${libraries}/cmake/freqbound")
  install(EXPORT freqbound NAMESPACE freqbound:: FILE freqbound-config.cmake DESTINATION "${package}")
  write_basic_package_version_file(freqbound-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/freqbound-config-version.cmake" DESTINATION "${package}")
endif()

if(NOT FREQBOUND_SYSTEM_LIBRARIES)
  install(CODE "execute_process(
    COMMAND [[${Python_EXECUTABLE}]] [[${PROJECT_SOURCE_DIR}/cmake/bundle_dependencies.py]]
            --dependencies [[${FREQBOUND_DEPENDENCY_PREFIX}]] --prefix \"\${CMAKE_INSTALL_PREFIX}\"
            --strip [[${CMAKE_STRIP}]] --licences [[${licences}]]
            [[${libraries}/$<TARGET_FILE_NAME:freqbound>]] \"$<JOIN:${binaries},\" \">\"
    COMMAND_ERROR_IS_FATAL ANY)")
endif()
