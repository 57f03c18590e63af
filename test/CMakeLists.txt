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

# The tests' stand-in for Microsoft's headers and libraries.
if(TARGET overthrow_msvc_runtime)
  set(kit "${CMAKE_CURRENT_SOURCE_DIR}/tools/windows/Inputs/kit")
  file(GLOB_RECURSE parts CONFIGURE_DEPENDS "${kit}/*")
  add_custom_command(OUTPUT kit/msvcrt.lib
    COMMAND "${kit}/make.sh" "${OVERTHROW_CLANG}"
            "${PROJECT_BINARY_DIR}/windows-msvc/build/mingw-headers.rsp"
            "${CMAKE_CURRENT_BINARY_DIR}/kit"
    DEPENDS ${parts} "${PROJECT_SOURCE_DIR}/tools/cmake/MinGwHeaders.cmake")
  add_custom_target(overthrow_msvc_kit ALL DEPENDS kit/msvcrt.lib)
  add_dependencies(overthrow_msvc_kit overthrow_msvc_runtime)
endif()

add_subdirectory(unit)
if(NOT OVERTHROW_PLUGIN_ONLY)
  add_subdirectory(stress)
endif()
