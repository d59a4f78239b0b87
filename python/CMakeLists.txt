find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# With python/ of the build folder on PYTHONPATH, the package imports without being installed.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/freqbound")
file(MAKE_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" freqbound/*.py)
foreach(module ${modules})
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${module}" "${CMAKE_CURRENT_BINARY_DIR}/${module}" SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE freqbound)
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
# Both fire inside nanobind.
target_compile_options(nanobind-static PRIVATE -Wno-shadow)
target_compile_options(_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# The wheel's command is the native one, except that it hands a Parquet file over to the module _command.
# There the same commands run inside Python, and the linker sends their Data::read through pyarrow.
add_executable(freqbound_script command/hand_over.cpp)
set_target_properties(freqbound_script PROPERTIES OUTPUT_NAME freqbound
                                                  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
target_link_libraries(freqbound_script PRIVATE fb_cli)
target_link_options(freqbound_script PRIVATE LINKER:--wrap=main)
target_compile_definitions(freqbound_script PRIVATE
                           FREQBOUND_PYTHON_NAME="python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}")

set(read _ZN9freqbound4Data4readERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERKNS_11ReadOptionsERKNS_7ControlE)
nanobind_add_module(_command NB_SUPPRESS_WARNINGS command/module.cpp)
target_link_libraries(_command PRIVATE fb_cli)
target_compile_definitions(_command PRIVATE FREQBOUND_READ_SYMBOL="${read}")
target_link_options(_command PRIVATE "LINKER:--wrap=${read}")

add_custom_target(freqbound_python DEPENDS _core _command freqbound_script)
