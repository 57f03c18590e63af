# Finds the LLVM that the plugin is built for, and the clang that goes with it.

set(OVERTHROW_LLVM_VERSION "" CACHE STRING
    "The major version of LLVM; empty takes one that is installed")
# tools/dev and the matrix read these three lines. CI tests most with the last.
set(OVERTHROW_OLDEST_LLVM 14)
set(OVERTHROW_NEWEST_LLVM 22)
set(OVERTHROW_PREFERRED_LLVM 19)

# Sets `result` to the folder with LLVMConfig.cmake of one major version. LLVM's
# own version file cannot do this, since it insists on the minor version too.
function(overthrow_locate_llvm version result)
  set(folders "${LLVM_DIR}")
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS "$ENV{CONDA_PREFIX}"
          "/usr/lib/llvm-${version}" "/usr/lib64/llvm${version}" /usr/local /usr)
    list(APPEND folders "${prefix}/lib/cmake/llvm" "${prefix}/lib64/cmake/llvm")
  endforeach()
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}/LLVMConfig.cmake")
      file(STRINGS "${folder}/LLVMConfig.cmake" matches
           REGEX "^set\\(LLVM_VERSION_MAJOR ${version}\\)")
      if(matches)
        set(${result} "${folder}" PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

if(OVERTHROW_LLVM_VERSION OR NOT LLVM_DIR)
  set(wanted_versions ${OVERTHROW_LLVM_VERSION})
  if(NOT wanted_versions)
    # The preferred one, then that of plain `clang`, then from the newest down.
    foreach(version RANGE ${OVERTHROW_OLDEST_LLVM} ${OVERTHROW_NEWEST_LLVM})
      list(PREPEND wanted_versions ${version})
    endforeach()
    execute_process(COMMAND clang -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
    if(version MATCHES "^[0-9]+" AND CMAKE_MATCH_0 GREATER_EQUAL OVERTHROW_OLDEST_LLVM)
      list(PREPEND wanted_versions ${CMAKE_MATCH_0})
    endif()
    if(NOT IS_DIRECTORY "$ENV{CONDA_PREFIX}/lib/cmake/llvm")
      list(PREPEND wanted_versions ${OVERTHROW_PREFERRED_LLVM})
    endif()
    # A project that fetches Overthrow can use no other than its compiler's.
    if(NOT PROJECT_IS_TOP_LEVEL AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
      string(REGEX MATCH "^[0-9]+" wanted_versions "${CMAKE_C_COMPILER_VERSION}")
    endif()
  endif()
  set(llvm_folder "")
  foreach(version IN LISTS wanted_versions)
    if(NOT llvm_folder)
      overthrow_locate_llvm(${version} llvm_folder)
    endif()
  endforeach()
  if(NOT llvm_folder)
    list(GET wanted_versions 0 version)
    if(wanted_versions MATCHES ";")
      set(wanted_versions "${OVERTHROW_OLDEST_LLVM} or later")
    endif()
    message(FATAL_ERROR
      "The development files of LLVM ${wanted_versions} were not found. Install "
      "them (llvm-${version}-dev on Debian and Ubuntu, llvm-devel on Fedora, llvmdev "
      "from conda-forge), or set LLVM_DIR to the folder of LLVMConfig.cmake.")
  endif()
  set(LLVM_DIR "${llvm_folder}" CACHE PATH "Where LLVMConfig.cmake is" FORCE)
endif()

find_package(LLVM CONFIG REQUIRED)
message(STATUS "Overthrow uses LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")
if(LLVM_VERSION_MAJOR LESS OVERTHROW_OLDEST_LLVM)
  message(FATAL_ERROR "Overthrow needs LLVM ${OVERTHROW_OLDEST_LLVM} or later, "
                      "not ${LLVM_VERSION_MAJOR}.")
elseif(LLVM_VERSION_MAJOR GREATER OVERTHROW_NEWEST_LLVM)
  message(WARNING "Overthrow is tested with LLVM ${OVERTHROW_OLDEST_LLVM} to "
                  "${OVERTHROW_NEWEST_LLVM}, not ${LLVM_VERSION_MAJOR}.")
endif()

set(OVERTHROW_CLANG "${LLVM_TOOLS_BINARY_DIR}/clang")
set(OVERTHROW_PLUGIN_NAME "overthrow-llvm${LLVM_VERSION_MAJOR}.so")
if(NOT EXISTS "${OVERTHROW_CLANG}")
  message(WARNING
    "There is no ${OVERTHROW_CLANG}. Install clang-${LLVM_VERSION_MAJOR}, or "
    "name it in the environment variable OVERTHROW_CLANG when you compile.")
endif()
