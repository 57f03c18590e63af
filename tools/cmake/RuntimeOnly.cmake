# The runtime and the shim alone, for whatever the compiler targets. They go
# where the wrappers look for that target: see tools/toolchain/Target.cpp.

if(OVERTHROW_PLUGIN_ONLY)
  message(FATAL_ERROR
          "OVERTHROW_RUNTIME_ONLY and OVERTHROW_PLUGIN_ONLY exclude each other")
endif()

# The compiler is asked, since flags may have changed its target.
include(CheckCXXSymbolExists)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(macro IN ITEMS __linux__ __LP64__ __x86_64__ __AARCH64EL__ __GLIBC__)
  check_cxx_symbol_exists(${macro} limits.h OVERTHROW_HAS${macro})
endforeach()
if(WIN32)
  # GCC's thread-local variables call malloc there.
  if(NOT (OVERTHROW_HAS__x86_64__ AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"))
    message(FATAL_ERROR "The runtime for Windows needs clang, with the target "
                        "x86_64-w64-windows-gnu or x86_64-pc-windows-msvc")
  endif()
  set(OVERTHROW_WINDOWS_ABI gnu)
  if(CMAKE_CXX_SIMULATE_ID STREQUAL "MSVC")
    set(OVERTHROW_WINDOWS_ABI msvc)
    include(tools/cmake/MinGwHeaders.cmake)
    add_compile_definitions(OT_MICROSOFT_ABI)
    # Microsoft's C library runs no list of destructors but that of atexit.
    add_compile_options(-fregister-global-dtors-with-atexit)
    # The program chooses its C library.
    set(CMAKE_MSVC_RUNTIME_LIBRARY "")
  endif()
elseif(NOT (OVERTHROW_HAS__linux__ OR APPLE) OR NOT OVERTHROW_HAS__LP64__
       OR NOT (OVERTHROW_HAS__x86_64__ OR OVERTHROW_HAS__AARCH64EL__))
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} does not compile for 64-bit Linux "
                      "or macOS on x86-64 or AArch64, which the runtime needs")
endif()

set(processor aarch64)
if(OVERTHROW_HAS__x86_64__)
  set(processor x86_64)
endif()
# musl has no macro of its own.
set(libc musl)
if(OVERTHROW_HAS__GLIBC__)
  set(libc gnu)
endif()
set(folder "lib/overthrow/${processor}-linux-${libc}")
if(APPLE)
  set(folder "lib/overthrow/${processor}-macos")
elseif(WIN32)
  set(folder "lib/overthrow/${processor}-windows-${OVERTHROW_WINDOWS_ABI}")
endif()
message(STATUS "Overthrow's runtime goes into ${folder}")

include(tools/cmake/PublicHeaders.cmake)
set(OVERTHROW_LIB_DIR "${PROJECT_BINARY_DIR}/${folder}")
add_subdirectory(runtime)
install(TARGETS overthrow_runtime ARCHIVE DESTINATION "${folder}")
if(TARGET overthrow_shim)
  install(TARGETS overthrow_shim ARCHIVE DESTINATION "${folder}")
endif()
