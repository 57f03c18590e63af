# Every folder but cli/ is part of the library that the unit tests link.
overthrow_find_sources(sources *)
overthrow_find_sources(cli_sources cli)
list(REMOVE_ITEM sources ${cli_sources})
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "^project/")
  list(APPEND cli_sources cli/windows/Manifest.rc)
endif()
add_library(overthrow_core STATIC ${sources})
overthrow_build_by_folder(overthrow_core)
overthrow_precompile(overthrow_core
  <algorithm> <filesystem> <functional> <map> <mutex> <optional> <set> <fmt/format.h>)
target_include_directories(overthrow_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(overthrow_core
  PUBLIC overthrow_headers overthrow_support
  PRIVATE overthrow_toolchain nlohmann_json::nlohmann_json LibXml2::LibXml2 overthrow_utf8)
if(OVERTHROW_PLATFORM STREQUAL "linux")
  target_link_libraries(overthrow_core
    PRIVATE ${OVERTHROW_ELF_LIBRARY} ${OVERTHROW_SECCOMP_LIBRARY})
endif()

# macOS deprecates vfork, which there is fork.
target_compile_options(overthrow_core
  PRIVATE $<$<PLATFORM_ID:Darwin>:-Wno-deprecated-declarations>)

# The HTML report's parts become string literals.
foreach(part page.html page.css common.js findings.js map.js main.js)
  set(path "${CMAKE_CURRENT_SOURCE_DIR}/report/page/${part}")
  string(MAKE_C_IDENTIFIER "${part}" name)
  file(READ "${path}" ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endforeach()
configure_file(report/page/Parts.h.in generated/PageParts.h @ONLY)
target_include_directories(overthrow_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(overthrow_core PRIVATE OVERTHROW_VERSION="${PROJECT_VERSION}")

add_executable(overthrow ${cli_sources})
target_link_libraries(overthrow PRIVATE overthrow_core CLI11::CLI11)
target_compile_definitions(overthrow PRIVATE
  OVERTHROW_VERSION="${PROJECT_VERSION}")
