cmake_minimum_required(VERSION 3.20)
project(Overthrow VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(OVERTHROW_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${OVERTHROW_WERROR}>:-Werror>)

# The build folder has the shape of an installed tree.
set(OVERTHROW_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(OVERTHROW_LIB_DIR "${PROJECT_BINARY_DIR}/lib/overthrow")

add_library(overthrow_headers INTERFACE)
target_include_directories(overthrow_headers INTERFACE include)

add_subdirectory(passes)
add_subdirectory(runtime)
add_subdirectory(tools)
