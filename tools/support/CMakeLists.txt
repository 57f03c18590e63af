overthrow_find_sources(sources .)
add_library(overthrow_support STATIC ${sources})
overthrow_build_by_folder(overthrow_support)
target_include_directories(overthrow_support PUBLIC ..)
target_link_libraries(overthrow_support PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(overthrow_support PRIVATE overthrow_headers overthrow_utf8 $<$<PLATFORM_ID:Windows>:ntdll>)

# Only glibc 2.32 and later can name an error, so the header is asked.
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/errors.cpp" "#include <errno.h>\n")
execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" ${flags} -dM -E "${CMAKE_CURRENT_BINARY_DIR}/errors.cpp"
  OUTPUT_VARIABLE macros COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "#define E[A-Z0-9]+ [0-9]+" symbols "${macros}")
list(TRANSFORM symbols REPLACE "#define ([^ ]+) .*" "{\\1, \"\\1\"},")
list(JOIN symbols "\n" symbols)
file(CONFIGURE OUTPUT ErrorSymbols.inc CONTENT "${symbols}\n")
target_include_directories(overthrow_support PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
