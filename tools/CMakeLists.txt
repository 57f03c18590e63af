include(cmake/Dependencies.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${OVERTHROW_BIN_DIR}")

# The tools wait for other processes; more optimization only slows the build.
add_compile_options($<$<CONFIG:Release>:-O1>)

option(OVERTHROW_STRESS
       "Build the tools with ASan and UBSan, and the fuzz targets; needs clang" OFF)
if(OVERTHROW_STRESS)
  include(cmake/Sanitizers.cmake)
endif()

add_subdirectory(support)
add_subdirectory(toolchain)
add_subdirectory(wrapper)
add_subdirectory(overthrow)
add_subdirectory(package)
