add_library(overthrow_toolchain STATIC
  Flags.cpp Layout.cpp Mocks.cpp Programs.cpp Target.cpp)
overthrow_build_by_folder(overthrow_toolchain)
target_link_libraries(overthrow_toolchain PUBLIC overthrow_support PRIVATE overthrow_headers)
target_compile_definitions(overthrow_toolchain PRIVATE
  OT_LLVM_MAJOR=${LLVM_VERSION_MAJOR}
  OT_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
