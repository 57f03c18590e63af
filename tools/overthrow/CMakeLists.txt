find_library(OVERTHROW_ELF_LIBRARY elf REQUIRED)
find_library(OVERTHROW_SECCOMP_LIBRARY seccomp REQUIRED)
find_package(LibXml2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
  commands/*.cpp governor/*.cpp governor/linux/*.cpp
  judge/*.cpp plan/*.cpp records/*.cpp report/*.cpp supervisor/*.cpp
  supervisor/linux/*.cpp support/*.cpp support/linux/*.cpp sweep/*.cpp symbols/*.cpp trial/*.cpp)
add_library(overthrow_core STATIC ${sources})
target_include_directories(overthrow_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(overthrow_core
  PUBLIC overthrow_headers fmt::fmt Threads::Threads
  PRIVATE overthrow_toolchain nlohmann_json::nlohmann_json LibXml2::LibXml2
          ${OVERTHROW_ELF_LIBRARY} ${OVERTHROW_SECCOMP_LIBRARY})

# The HTML report's parts become string literals.
foreach(part page.html page.css common.js findings.js map.js main.js)
  set(path "${CMAKE_CURRENT_SOURCE_DIR}/report/page/${part}")
  string(MAKE_C_IDENTIFIER "${part}" name)
  file(READ "${path}" ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endforeach()
configure_file(report/page/Parts.h.in generated/PageParts.h @ONLY)
set_source_files_properties(report/Html.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/generated")
set_source_files_properties(report/Sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS OVERTHROW_VERSION="${PROJECT_VERSION}")

add_executable(overthrow cli/Main.cpp cli/CommandLine.cpp)
target_link_libraries(overthrow PRIVATE overthrow_core CLI11::CLI11)
target_compile_definitions(overthrow PRIVATE
  OVERTHROW_VERSION="${PROJECT_VERSION}")
# The tool waits for other processes; more optimization only slows the build.
target_compile_options(overthrow_core PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(overthrow PRIVATE $<$<CONFIG:Release>:-O1>)

option(OVERTHROW_SANITIZE_TOOL "Build overthrow with ASan and UBSan" OFF)
if(OVERTHROW_SANITIZE_TOOL)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(overthrow_core PUBLIC ${sanitizers} -O0)
  target_link_options(overthrow_core PUBLIC ${sanitizers})
endif()
