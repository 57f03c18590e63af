# Finds the LLVM that the plugin is built for, and the clang that goes with it.

set(OVERTHROW_LLVM_VERSION "" CACHE STRING
    "The major version of LLVM; empty takes the first supported one installed")
# In order of preference. tools/dev reads this line.
set(OVERTHROW_SUPPORTED_LLVM 19 22 14)

# Sets `result` to the folder with LLVMConfig.cmake of one major version. LLVM's
# own version file cannot do this, since it insists on the minor version too.
function(overthrow_locate_llvm version result)
  set(folders "${LLVM_DIR}")
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS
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
    set(wanted_versions ${OVERTHROW_SUPPORTED_LLVM})
  endif()
  set(llvm_folder "")
  foreach(version IN LISTS wanted_versions)
    if(NOT llvm_folder)
      overthrow_locate_llvm(${version} llvm_folder)
    endif()
  endforeach()
  if(NOT llvm_folder)
    list(GET wanted_versions 0 version)
    list(JOIN wanted_versions " or " wanted_versions)
    message(FATAL_ERROR
      "LLVM ${wanted_versions} was not found. Install it (on Debian and Ubuntu: "
      "llvm-${version}-dev and clang-${version}), or set LLVM_DIR to the folder "
      "that holds its LLVMConfig.cmake.")
  endif()
  set(LLVM_DIR "${llvm_folder}" CACHE PATH "Where LLVMConfig.cmake is" FORCE)
endif()

find_package(LLVM CONFIG REQUIRED)
message(STATUS "Overthrow uses LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")
if(NOT LLVM_VERSION_MAJOR IN_LIST OVERTHROW_SUPPORTED_LLVM)
  list(JOIN OVERTHROW_SUPPORTED_LLVM ", " supported)
  message(WARNING
    "Overthrow is tested with LLVM ${supported}, not ${LLVM_VERSION_MAJOR}.")
endif()

set(OVERTHROW_CLANG "${LLVM_TOOLS_BINARY_DIR}/clang")
set(OVERTHROW_PLUGIN_NAME "overthrow-llvm${LLVM_VERSION_MAJOR}.so")
if(NOT EXISTS "${OVERTHROW_CLANG}")
  message(WARNING
    "There is no ${OVERTHROW_CLANG}. Install clang-${LLVM_VERSION_MAJOR}, or "
    "name it in the environment variable OVERTHROW_CLANG when you compile.")
endif()
