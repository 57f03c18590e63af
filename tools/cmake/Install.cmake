# The tools find everything relative to themselves, so the layout is fixed and
# does not follow GNUInstallDirs.

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" DESTINATION include
        PATTERN internal EXCLUDE)
install(DIRECTORY "${OVERTHROW_LIB_DIR}/" DESTINATION lib/overthrow
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
if(NOT OVERTHROW_PLUGIN_ONLY)
  install(TARGETS overthrow overthrow-cc overthrow-cxx RUNTIME DESTINATION bin)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake"
                    "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/share/" DESTINATION share)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/overthrow)
  install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md"
          DESTINATION share/doc/overthrow)
endif()
