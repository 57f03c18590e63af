# Builds the runtime for Windows too, where MinGW's headers are installed.

set(target x86_64-w64-windows-gnu)
file(WRITE "${PROJECT_BINARY_DIR}/has-mingw.cpp" "#include <new>\n#include <io.h>\n")
execute_process(
  COMMAND "${OVERTHROW_CLANG}" --target=${target} -fsyntax-only
          "${PROJECT_BINARY_DIR}/has-mingw.cpp"
  RESULT_VARIABLE lacks_mingw OUTPUT_QUIET ERROR_QUIET)
if(lacks_mingw)
  return()
endif()

include(ExternalProject)
ExternalProject_Add(overthrow_windows_runtime
  SOURCE_DIR "${PROJECT_SOURCE_DIR}"
  PREFIX "${PROJECT_BINARY_DIR}/windows"
  BINARY_DIR "${PROJECT_BINARY_DIR}/windows/build"
  CMAKE_ARGS -DOVERTHROW_RUNTIME_ONLY=ON -DOVERTHROW_WERROR=${OVERTHROW_WERROR}
             -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
             -DCMAKE_C_COMPILER=${OVERTHROW_CLANG} -DCMAKE_C_COMPILER_TARGET=${target}
             -DCMAKE_CXX_COMPILER=${OVERTHROW_CLANG}++ -DCMAKE_CXX_COMPILER_TARGET=${target}
             -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
             -DCMAKE_INSTALL_PREFIX=${PROJECT_BINARY_DIR} -DCMAKE_INSTALL_MESSAGE=NEVER
  BUILD_ALWAYS ON)
