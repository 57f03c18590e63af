configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(run-lit.in run-lit @ONLY
               FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
                                GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(OVERTHROW_PLUGIN_ONLY)
  set(suites passes)
else()
  file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
  list(REMOVE_ITEM suites Inputs bench unit __pycache__)
endif()

foreach(suite IN LISTS suites)
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${suite}")
    add_test(NAME "lit/${suite}"
             COMMAND "${CMAKE_CURRENT_BINARY_DIR}/run-lit" --succinct
                     "${CMAKE_CURRENT_SOURCE_DIR}/${suite}")
    # lit uses every core itself, and its runs share a file of test times.
    set_tests_properties("lit/${suite}" PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

add_subdirectory(unit)
if(NOT OVERTHROW_PLUGIN_ONLY)
  add_subdirectory(stress)
endif()
