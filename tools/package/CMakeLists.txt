# What other tools read: the CMake files, the helper for lit, the pkg-config
# file, the manual pages and the completion.

set(package_dir "${PROJECT_BINARY_DIR}/lib/cmake/Overthrow")
configure_file(../cmake/toolchain.cmake "${OVERTHROW_LIB_DIR}/" COPYONLY)
configure_file(../lit/overthrow_lit.py "${OVERTHROW_LIB_DIR}/lit/overthrow_lit.py"
               COPYONLY)
configure_file(../cmake/OverthrowConfig.cmake.in
               "${package_dir}/OverthrowConfig.cmake" @ONLY)
foreach(part IN ITEMS Flags Instrument Sweep)
  configure_file(../cmake/Overthrow${part}.cmake "${package_dir}/" COPYONLY)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${package_dir}/OverthrowConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)

if(NOT PROJECT_IS_TOP_LEVEL)
  include("${package_dir}/OverthrowConfig.cmake")
  return()
endif()

find_program(OVERTHROW_PYTHON python3 HINTS /usr/bin REQUIRED)
set(descriptions
  lib/pkgconfig/overthrow.pc
  share/bash-completion/completions/overthrow
  share/man/man1/overthrow.1
  share/man/man1/overthrow-cc.1
  share/man/man1/overthrow-c++.1)
list(TRANSFORM descriptions PREPEND "${PROJECT_BINARY_DIR}/")
add_custom_command(
  OUTPUT ${descriptions}
  COMMAND "${OVERTHROW_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/describe.py"
          "${PROJECT_BINARY_DIR}"
  DEPENDS describe.py completion.bash overthrow overthrow-cc overthrow-cxx
  COMMENT "Writing the manual pages, the completion and the pkg-config file"
  VERBATIM)
add_custom_target(overthrow_descriptions ALL DEPENDS ${descriptions})
