cmake_minimum_required(VERSION 3.21)
project(Overthrow VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_SOURCE_DIR STREQUAL PROJECT_BINARY_DIR)
  message(FATAL_ERROR "Build in a folder of its own: cmake -S . -B build")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(OVERTHROW_WERROR "Treat warnings as errors" OFF)
option(OVERTHROW_PLUGIN_ONLY "Build only the plugin and its tests" OFF)
option(OVERTHROW_RUNTIME_ONLY "Build only the runtime, for another target" OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${OVERTHROW_WERROR}>:-Werror>)

# Names the folders that hold each system's own code.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" OVERTHROW_PLATFORM)
if(NOT IS_DIRECTORY "${PROJECT_SOURCE_DIR}/runtime/platform/${OVERTHROW_PLATFORM}"
   AND NOT OVERTHROW_PLUGIN_ONLY)
  message(FATAL_ERROR "Overthrow has no runtime for ${CMAKE_SYSTEM_NAME}; "
                      "-DOVERTHROW_PLUGIN_ONLY=ON builds the plugin alone")
endif()

# The build folder has the shape of an installed tree.
set(OVERTHROW_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(OVERTHROW_LIB_DIR "${PROJECT_BINARY_DIR}/lib/overthrow")

if(OVERTHROW_RUNTIME_ONLY)
  include(tools/cmake/RuntimeOnly.cmake)
  return()
elseif(WIN32 AND NOT OVERTHROW_PLUGIN_ONLY)
  include(tools/cmake/WindowsTool.cmake)
  return()
endif()

# A compiler with a prefix of its own, such as conda's, cannot link the system's libraries.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
cmake_path(GET compiler_folder PARENT_PATH compiler_prefix)
list(APPEND CMAKE_PREFIX_PATH "${compiler_prefix}")

include(tools/cmake/ChooseLLVM.cmake)
include(tools/cmake/FolderUnits.cmake)
include(tools/cmake/PublicHeaders.cmake)
include(tools/cmake/TestTools.cmake)

add_subdirectory(passes)
if(NOT OVERTHROW_PLUGIN_ONLY)
  add_subdirectory(runtime)
  add_subdirectory(tools)
  if(PROJECT_IS_TOP_LEVEL)
    include(tools/cmake/WindowsRuntime.cmake)
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/Install.cmake)
endif()

if(OVERTHROW_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
