# Code that lives inside other people's programs. It is always optimized, since
# the hooks rely on tail calls, and it is machine code whatever the build asks.
function(overthrow_add_archive name output)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC overthrow_headers)
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE
    -O2 -fno-lto -fno-sanitize=all -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS
    -fno-omit-frame-pointer $<$<PLATFORM_ID:Linux>:-fno-plt>
    $<$<PLATFORM_ID:Windows>:-fms-extensions>
    -fno-exceptions -fno-rtti -fno-threadsafe-statics -fasynchronous-unwind-tables
    -fvisibility=hidden -fvisibility-inlines-hidden -ftls-model=initial-exec)
  set_target_properties(${name} PROPERTIES
    PREFIX lib
    OUTPUT_NAME ${output}
    SUFFIX .a
    ARCHIVE_OUTPUT_DIRECTORY "${OVERTHROW_LIB_DIR}"
    POSITION_INDEPENDENT_CODE ON)
endfunction()

# Beside each system's own folders, posix/ has what Linux and macOS share, and
# generic/ stands for what only Linux can do.
set(patterns */*.cpp */${OVERTHROW_PLATFORM}/*.cpp)
if(OVERTHROW_PLATFORM STREQUAL "windows")
  list(APPEND patterns */windows/${OVERTHROW_WINDOWS_ABI}/*.cpp)
else()
  list(APPEND patterns */posix/*.cpp)
endif()
if(NOT OVERTHROW_PLATFORM STREQUAL "linux")
  list(APPEND patterns */generic/*.cpp)
endif()
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
set(shim ${sources})
list(FILTER shim INCLUDE REGEX "^shim/|/Deletes.cpp|^support/.*/System.cpp|^platform/.*/(Libc|Features|BadAlloc).cpp")
list(FILTER sources EXCLUDE REGEX "^shim/")
set_source_files_properties(
  backstop/Operators.cpp backstop/linux/SanitizerNew.cpp hooks/Catching.cpp
  platform/windows/msvc/BadAlloc.cpp shim/Operators.cpp
  PROPERTIES COMPILE_OPTIONS "-fexceptions;-frtti;-Wno-unused-parameter")

if(OVERTHROW_PLATFORM STREQUAL "linux")
  # These two define the same symbol. A linker takes the first, unless it has
  # been asked for the second before any other member needs the symbol.
  list(PREPEND sources backstop/linux/LibcHeap.cpp backstop/linux/Static.cpp)
  list(REMOVE_DUPLICATES sources)

  # By name, since gold warns of each hidden symbol that a pattern matches.
  set(abi "${PROJECT_SOURCE_DIR}/include/overthrow/runtime_abi.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${abi}")
  file(READ "${abi}" hooks)
  string(REGEX MATCHALL "__ot_[a-z_0-9]+" hooks "${hooks}")
  list(REMOVE_DUPLICATES hooks)
  list(JOIN hooks ";\n  " hooks)
  configure_file(exports.list.in "${OVERTHROW_LIB_DIR}/exports.list" @ONLY)
endif()

overthrow_add_archive(overthrow_runtime overthrow ${sources})
overthrow_add_archive(overthrow_shim overthrow_shim ${shim})
target_compile_definitions(overthrow_shim PRIVATE OT_HIDDEN_HOOKS)
