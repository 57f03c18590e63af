# The headers in include/: a target for the project's own code, and a copy in
# the build folder, where the wrappers look for them.

add_library(overthrow_headers INTERFACE)
target_include_directories(overthrow_headers
                           INTERFACE "${PROJECT_SOURCE_DIR}/include")

file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
     RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include/*")
list(FILTER public_headers EXCLUDE REGEX "/internal/")
set(header_copies "")
foreach(header IN LISTS public_headers)
  add_custom_command(
    OUTPUT "${PROJECT_BINARY_DIR}/${header}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${header}"
            "${PROJECT_BINARY_DIR}/${header}"
    DEPENDS "${PROJECT_SOURCE_DIR}/${header}"
    COMMENT "Copying ${header}"
    VERBATIM)
  list(APPEND header_copies "${PROJECT_BINARY_DIR}/${header}")
endforeach()
add_custom_target(overthrow_header_copies ALL DEPENDS ${header_copies})

# The wrappers search this folder, since an installed include/ may be shared.
file(MAKE_DIRECTORY "${OVERTHROW_LIB_DIR}/include")
file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/include/*")
foreach(entry IN LISTS entries)
  file(CREATE_LINK "../../../${entry}" "${OVERTHROW_LIB_DIR}/${entry}" SYMBOLIC)
endforeach()
