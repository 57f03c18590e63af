# The archive would put its own malloc under the tests, so take only the sources
# that they need.
set(runtime "${PROJECT_SOURCE_DIR}/runtime")
overthrow_add_unit_test(runtime_tests
  SettingsTest.cpp
  TraceFilterTest.cpp
  "${runtime}/options/Options.cpp"
  "${runtime}/support/Print.cpp"
  "${runtime}/support/posix/System.cpp"
  "${runtime}/trace/Filter.cpp"
  LIBRARIES overthrow_headers)
target_include_directories(runtime_tests PRIVATE "${runtime}")
