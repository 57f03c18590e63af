add_library(overthrow_toolchain STATIC
  ClangVersion.cpp
  Flags.cpp
  Layout.cpp
  Programs.cpp)
target_include_directories(overthrow_toolchain PUBLIC ..)
target_link_libraries(overthrow_toolchain PRIVATE overthrow_headers)
target_compile_definitions(overthrow_toolchain PRIVATE
  OT_LLVM_MAJOR=${LLVM_VERSION_MAJOR}
  OT_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
