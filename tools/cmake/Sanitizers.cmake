# Builds the tools, and whatever links one of their libraries, for
# test/stress/run.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "OVERTHROW_STRESS needs clang, for libFuzzer")
endif()
add_library(overthrow_sanitizers INTERFACE)
target_compile_options(overthrow_sanitizers INTERFACE
  -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
  -gline-tables-only)
target_compile_definitions(overthrow_sanitizers INTERFACE _GLIBCXX_ASSERTIONS)
target_link_options(overthrow_sanitizers INTERFACE -fsanitize=address,undefined)
link_libraries(overthrow_sanitizers)
