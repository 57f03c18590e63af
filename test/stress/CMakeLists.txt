set(runtime "${PROJECT_SOURCE_DIR}/runtime")

# Every build declares these, so that the linters know how they are compiled.
add_library(overthrow_fuzz_targets OBJECT EXCLUDE_FROM_ALL
  fuzz/Arguments.cpp fuzz/Main.cpp fuzz/RecordMutator.cpp fuzz/Results.cpp
  fuzz/Texts.cpp)
target_include_directories(overthrow_fuzz_targets PUBLIC "${runtime}")
target_link_libraries(overthrow_fuzz_targets PUBLIC overthrow_core overthrow_wrapper)

if(NOT OVERTHROW_STRESS)
  return()
endif()

foreach(tool IN ITEMS overthrow overthrow-cc overthrow-cxx)
  target_sources(${tool} PRIVATE Inputs/abort-on-error.c)
endforeach()

# One program holds every target, as each link with the sanitizers is slow.
add_executable(overthrow-fuzz
  "${runtime}/options/Options.cpp" "${runtime}/support/Print.cpp"
  "${runtime}/support/posix/System.cpp"
  "$<FILTER:$<TARGET_OBJECTS:overthrow>,INCLUDE,CommandLine>")
add_dependencies(overthrow-fuzz overthrow)
target_link_libraries(overthrow-fuzz PRIVATE overthrow_fuzz_targets)
target_link_options(overthrow-fuzz PRIVATE -fsanitize=fuzzer)

# The runtime once more, with its own code under ThreadSanitizer.
get_target_property(sources overthrow_runtime SOURCES)
list(TRANSFORM sources PREPEND "${runtime}/")
add_library(overthrow_runtime_tsan STATIC ${sources})
target_include_directories(overthrow_runtime_tsan PRIVATE "${runtime}")
target_link_libraries(overthrow_runtime_tsan PRIVATE overthrow_headers)
target_compile_options(overthrow_runtime_tsan PRIVATE
  "$<TARGET_PROPERTY:overthrow_runtime,COMPILE_OPTIONS>"
  -O1 -gline-tables-only -fsanitize=thread -fexceptions -Wno-unused-parameter)
set_target_properties(overthrow_runtime_tsan PROPERTIES POSITION_INDEPENDENT_CODE ON)
