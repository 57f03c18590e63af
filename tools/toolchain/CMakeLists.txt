add_library(overthrow_toolchain STATIC Layout.cpp Programs.cpp)
# The rest is for compiling, which is not done on Windows.
if(NOT WIN32)
  target_sources(overthrow_toolchain PRIVATE Flags.cpp Mocks.cpp Target.cpp)
endif()
overthrow_build_by_folder(overthrow_toolchain)
target_link_libraries(overthrow_toolchain PUBLIC overthrow_support PRIVATE overthrow_headers)
target_compile_definitions(overthrow_toolchain PRIVATE
  OT_LLVM_MAJOR=${LLVM_VERSION_MAJOR}
  OT_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
