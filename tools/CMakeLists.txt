find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${OVERTHROW_BIN_DIR}")

add_subdirectory(toolchain)
add_subdirectory(wrapper)
add_subdirectory(overthrow)
add_subdirectory(package)
