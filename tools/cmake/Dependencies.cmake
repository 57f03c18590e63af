# Finds the libraries of the tools, and names all that are missing at once.

set(missing "")
macro(overthrow_require found name debian fedora conda)
  if(NOT ${found})
    string(APPEND missing "\n  ${name}: ${debian} (Debian, Ubuntu), ${fedora} (Fedora), "
                          "${conda} (conda-forge)")
  endif()
endmacro()

foreach(package IN ITEMS CLI11 fmt nlohmann_json utf8cpp)
  find_package(${package} CONFIG QUIET)
endforeach()
find_package(LibXml2 QUIET)
find_package(Threads REQUIRED)
overthrow_require(CLI11_FOUND CLI11 libcli11-dev cli11-devel cli11)
overthrow_require(fmt_FOUND fmt libfmt-dev fmt-devel fmt)
overthrow_require(nlohmann_json_FOUND nlohmann-json nlohmann-json3-dev json-devel nlohmann_json)
overthrow_require(utf8cpp_FOUND UTF8-CPP libutfcpp-dev utf8cpp-devel utfcpp)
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

# Version 4 has only this name for its target, and earlier ones only the plain one.
set(OVERTHROW_UTF8_LIBRARY utf8cpp)
if(TARGET utf8cpp::utf8cpp)
  set(OVERTHROW_UTF8_LIBRARY utf8cpp::utf8cpp)
endif()
