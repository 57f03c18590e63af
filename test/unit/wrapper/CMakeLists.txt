overthrow_add_unit_test(wrapper_tests
  ClangVersionTest.cpp
  CommandTest.cpp
  ResponseFileTest.cpp
  TargetTest.cpp
  LIBRARIES overthrow_wrapper)
