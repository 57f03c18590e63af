# overthrow_find_sources(VARIABLE FOLDER)
#
# Lists the sources in the folders that match, with this system's own. posix/
# has what Linux and macOS share, and generic/ stands for what only Linux can do.
function(overthrow_find_sources variable folder)
  set(systems . ${OVERTHROW_PLATFORM})
  if(NOT OVERTHROW_PLATFORM STREQUAL "windows")
    list(APPEND systems posix)
  endif()
  if(NOT OVERTHROW_PLATFORM STREQUAL "linux")
    list(APPEND systems generic)
  endif()
  list(TRANSFORM systems REPLACE ".+" "${folder}/\\0/*.cpp")
  list(TRANSFORM systems REPLACE "(^|/)(\\./)+" "\\1")
  file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${systems})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# overthrow_build_by_folder(TARGET)
#
# Compiles the sources of each folder as one unit. Headers take nearly all of
# the time, in the compiler and in clang-tidy alike.
function(overthrow_build_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    # The macros of windows.h would meet the names of the other code.
    string(REGEX REPLACE "/(linux|darwin|posix|generic)(/[^/]+)$" "\\2" path "${path}")
    string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder "${path}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()

# overthrow_precompile(TARGET HEADER...)
#
# Shortens a user's first build. A developer's goes without, since clang-tidy
# cannot read GCC's precompiled headers and ccache does not keep what uses them.
function(overthrow_precompile target)
  if(NOT OVERTHROW_BUILD_TESTS AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()
