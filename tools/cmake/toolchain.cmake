# Builds a CMake project with Overthrow's compiler wrappers:
#   cmake -B build-ot --toolchain "$(overthrow config --toolchain)"
# -DOVERTHROW_FLAGS="--ot-..." gives flags to every C and C++ source, and
# -DOVERTHROW_TARGET=x86_64-w64-windows-gnu builds for Windows.
get_filename_component(_overthrow_root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(CMAKE_C_COMPILER "${_overthrow_root}/bin/overthrow-cc")
set(CMAKE_CXX_COMPILER "${_overthrow_root}/bin/overthrow-c++")
set(Overthrow_DIR "${_overthrow_root}/lib/cmake/Overthrow" CACHE PATH
    "Where OverthrowConfig.cmake is")

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES OVERTHROW_TARGET)
if(OVERTHROW_TARGET)
  set(CMAKE_C_COMPILER_TARGET "${OVERTHROW_TARGET}")
  set(CMAKE_CXX_COMPILER_TARGET "${OVERTHROW_TARGET}")
endif()
if(OVERTHROW_TARGET MATCHES "windows|mingw")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SYSTEM_PROCESSOR AMD64)
  set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
endif()

# Not in CMAKE_C_FLAGS, which many projects overwrite.
include("${_overthrow_root}/lib/cmake/Overthrow/OverthrowFlags.cmake")
_overthrow_read_flags(_overthrow_flags "${CMAKE_C_COMPILER}" "${OVERTHROW_FLAGS}")
_overthrow_compile_options(_overthrow_flags ${_overthrow_flags})
add_compile_options(${_overthrow_flags})
unset(_overthrow_flags)
unset(_overthrow_root)
