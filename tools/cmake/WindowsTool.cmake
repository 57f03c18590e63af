# overthrow.exe alone, cross-compiled. `tools/dev windows` gives the options.

enable_language(RC)
include(tools/cmake/FolderUnits.cmake)
include(tools/cmake/PublicHeaders.cmake)

# These libraries are headers alone, so this system's own serve. Links keep the
# rest of its headers out of sight.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(header IN ITEMS CLI/CLI.hpp fmt/format.h nlohmann/json.hpp utf8/core.h utf8.h)
  string(REGEX REPLACE "/.*" "" entry ${header})
  find_path(OVERTHROW_HOST_${entry} ${header} REQUIRED
            NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH PATHS /usr/include)
  file(CREATE_LINK "${OVERTHROW_HOST_${entry}}/${entry}" "${headers}/${entry}" SYMBOLIC)
endforeach()
foreach(library IN ITEMS CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt overthrow_utf8)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE "${headers}")
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
find_package(LibXml2 REQUIRED)
find_package(Threads REQUIRED)

# Where LLVM's installer puts llvm-symbolizer.
set(LLVM_TOOLS_BINARY_DIR "C:/Program Files/LLVM/bin")
set(LLVM_VERSION_MAJOR ${OVERTHROW_LLVM_VERSION})

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${OVERTHROW_BIN_DIR}")
add_compile_options($<$<CONFIG:Release>:-O1> -Wa,-mbig-obj)
# See tools/support/windows/Paths.cpp.
set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
add_compile_definitions($<$<COMPILE_LANGUAGE:CXX>:OT_WIDENING_SYMBOL="${widening}">)
add_link_options(-static -Wl,--wrap=${widening})
foreach(folder IN ITEMS support toolchain overthrow)
  add_subdirectory(tools/${folder})
endforeach()
