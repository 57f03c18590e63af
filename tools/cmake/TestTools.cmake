# Looks for what the tests need, and sets OVERTHROW_BUILD_TESTS.

if(PROJECT_IS_TOP_LEVEL)
  set(tests_default AUTO)
else()
  set(tests_default OFF)
endif()
set(OVERTHROW_TESTS ${tests_default} CACHE STRING
    "Build the tests: ON, OFF, or AUTO for when their tools are found")
set_property(CACHE OVERTHROW_TESTS PROPERTY STRINGS AUTO ON OFF)

set(OVERTHROW_BUILD_TESTS OFF)
if(NOT OVERTHROW_TESTS)
  return()
endif()

find_package(GTest CONFIG QUIET)
find_program(OVERTHROW_BASH bash)
# The distribution's Python comes first: it sees the packaged psutil, which lit
# needs to time tests out.
find_program(OVERTHROW_PYTHON python3 HINTS /usr/bin)
find_program(OVERTHROW_LIT NAMES lit.py lit NAMES_PER_DIR
             HINTS "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit"
                   "${LLVM_TOOLS_BINARY_DIR}")

set(missing_tools "")
if(NOT GTest_FOUND)
  list(APPEND missing_tools GoogleTest)
endif()
foreach(tool IN ITEMS bash python lit)
  string(TOUPPER "OVERTHROW_${tool}" variable)
  if(NOT ${variable})
    list(APPEND missing_tools ${tool})
  endif()
endforeach()
foreach(tool IN ITEMS clang opt FileCheck not split-file)
  if(NOT EXISTS "${LLVM_TOOLS_BINARY_DIR}/${tool}")
    list(APPEND missing_tools "${LLVM_TOOLS_BINARY_DIR}/${tool}")
  endif()
endforeach()

list(JOIN missing_tools ", " missing_tools)
if(missing_tools STREQUAL "")
  set(OVERTHROW_BUILD_TESTS ON)
elseif(OVERTHROW_TESTS STREQUAL "AUTO")
  message(STATUS "Overthrow's tests are off for lack of: ${missing_tools}")
else()
  message(FATAL_ERROR "The tests need: ${missing_tools}. "
                      "`tools/dev test` installs them on Debian and Ubuntu.")
endif()
