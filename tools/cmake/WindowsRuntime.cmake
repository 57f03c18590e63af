# Builds the runtimes for Windows too, where MinGW's headers are installed.

file(WRITE "${PROJECT_BINARY_DIR}/has-mingw.cpp" "#include <new>\n#include <io.h>\n")
execute_process(
  COMMAND "${OVERTHROW_CLANG}" --target=x86_64-w64-windows-gnu -fsyntax-only
          "${PROJECT_BINARY_DIR}/has-mingw.cpp"
  RESULT_VARIABLE lacks_mingw OUTPUT_QUIET ERROR_QUIET)
if(lacks_mingw)
  return()
endif()

include(ExternalProject)
function(overthrow_add_windows_runtime name folder target)
  ExternalProject_Add(${name}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    PREFIX "${PROJECT_BINARY_DIR}/${folder}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/${folder}/build"
    CMAKE_ARGS -DOVERTHROW_RUNTIME_ONLY=ON -DOVERTHROW_WERROR=${OVERTHROW_WERROR}
               -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
               -DCMAKE_C_COMPILER=${OVERTHROW_CLANG} -DCMAKE_C_COMPILER_TARGET=${target}
               -DCMAKE_CXX_COMPILER=${OVERTHROW_CLANG}++ -DCMAKE_CXX_COMPILER_TARGET=${target}
               -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
               -DCMAKE_INSTALL_PREFIX=${PROJECT_BINARY_DIR} -DCMAKE_INSTALL_MESSAGE=NEVER
               ${ARGN}
    BUILD_ALWAYS ON)
endfunction()

overthrow_add_windows_runtime(overthrow_windows_runtime windows x86_64-w64-windows-gnu)
# Its links need options that lld has had since then.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 18)
  overthrow_add_windows_runtime(overthrow_msvc_runtime windows-msvc x86_64-pc-windows-msvc
                                -DCMAKE_BUILD_TYPE=Release)
endif()
