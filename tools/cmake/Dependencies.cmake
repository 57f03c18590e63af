# Finds the libraries of the tools, and names all that are missing at once.

set(missing "")
macro(overthrow_require found name debian fedora conda)
  if(NOT ${found})
    string(APPEND missing "\n  ${name}: ${debian} (Debian, Ubuntu), ${fedora} (Fedora), "
                          "${conda} (conda-forge)")
  endif()
endmacro()

foreach(package IN ITEMS CLI11 fmt nlohmann_json)
  find_package(${package} CONFIG QUIET)
endforeach()
# Its CMake package differs between versions, and some distributions omit it.
find_path(OVERTHROW_UTF8_FOLDER utf8.h PATH_SUFFIXES utf8cpp utfcpp)
find_package(LibXml2 QUIET)
find_package(Threads REQUIRED)
overthrow_require(CLI11_FOUND CLI11 libcli11-dev cli11-devel cli11)
overthrow_require(fmt_FOUND fmt libfmt-dev fmt-devel fmt)
overthrow_require(nlohmann_json_FOUND nlohmann-json nlohmann-json3-dev json-devel nlohmann_json)
overthrow_require(OVERTHROW_UTF8_FOLDER UTF8-CPP libutfcpp-dev utf8cpp-devel utfcpp)
overthrow_require(LibXml2_FOUND libxml2 libxml2-dev libxml2-devel libxml2-devel)
if(OVERTHROW_PLATFORM STREQUAL "linux")
  find_library(OVERTHROW_ELF_LIBRARY elf)
  find_library(OVERTHROW_SECCOMP_LIBRARY seccomp)
  overthrow_require(OVERTHROW_ELF_LIBRARY libelf libelf-dev elfutils-libelf-devel elfutils)
  overthrow_require(OVERTHROW_SECCOMP_LIBRARY libseccomp libseccomp-dev libseccomp-devel libseccomp)
endif()
if(missing)
  message(FATAL_ERROR "Overthrow's build lacks these libraries:${missing}\n"
                      "docs/guides/building.md gives a conda-forge environment with all of them.")
endif()

add_library(overthrow_utf8 INTERFACE)
target_include_directories(overthrow_utf8 SYSTEM INTERFACE "${OVERTHROW_UTF8_FOLDER}")
