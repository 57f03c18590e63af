# The tools find everything relative to themselves, so the layout is fixed and
# does not follow GNUInstallDirs.

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" DESTINATION include)
install(DIRECTORY "${OVERTHROW_LIB_DIR}/" DESTINATION lib/overthrow
        USE_SOURCE_PERMISSIONS)
if(NOT OVERTHROW_PLUGIN_ONLY)
  install(TARGETS overthrow overthrow-cc overthrow-cxx RUNTIME DESTINATION bin)
endif()
