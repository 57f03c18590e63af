file(GLOB sources CONFIGURE_DEPENDS *.cpp)
overthrow_add_unit_test(overthrow_tests ${sources} LIBRARIES overthrow_core)
