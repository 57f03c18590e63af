find_library(OVERTHROW_ELF_LIBRARY elf REQUIRED)
find_library(OVERTHROW_SECCOMP_LIBRARY seccomp REQUIRED)
find_package(LibXml2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
  commands/*.cpp governor/*.cpp governor/linux/*.cpp
  judge/*.cpp plan/*.cpp report/*.cpp supervisor/*.cpp
  supervisor/linux/*.cpp support/*.cpp support/linux/*.cpp sweep/*.cpp symbols/*.cpp trial/*.cpp)
add_library(overthrow_core STATIC ${sources})
target_include_directories(overthrow_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(overthrow_core
  PUBLIC overthrow_headers fmt::fmt Threads::Threads
  PRIVATE overthrow_toolchain nlohmann_json::nlohmann_json LibXml2::LibXml2
          ${OVERTHROW_ELF_LIBRARY} ${OVERTHROW_SECCOMP_LIBRARY})

add_executable(overthrow cli/Main.cpp cli/CommandLine.cpp)
target_link_libraries(overthrow PRIVATE overthrow_core CLI11::CLI11)
target_compile_definitions(overthrow PRIVATE
  OVERTHROW_VERSION="${PROJECT_VERSION}")
# The tool waits for other processes; more optimization only slows the build.
target_compile_options(overthrow_core PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(overthrow PRIVATE $<$<CONFIG:Release>:-O1>)
