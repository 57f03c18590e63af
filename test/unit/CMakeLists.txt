# overthrow_add_unit_test(NAME SOURCE... [LIBRARIES LIBRARY...])
#
# Builds the GoogleTest program NAME, and has CTest run it as unit/NAME.
function(overthrow_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  # Optimizing GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME "unit/${name}" COMMAND ${name} --gtest_brief=1)
  set_tests_properties("unit/${name}" PROPERTIES TIMEOUT 120)
endfunction()

if(OVERTHROW_PLUGIN_ONLY)
  set(pattern passes)
else()
  set(pattern *)
endif()
file(GLOB lists CONFIGURE_DEPENDS "${pattern}/CMakeLists.txt")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
