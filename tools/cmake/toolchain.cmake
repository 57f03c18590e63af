# Builds a CMake project with Overthrow's compiler wrappers:
#   cmake -B build-ot --toolchain "$(overthrow config --toolchain)"
get_filename_component(_overthrow_bin "${CMAKE_CURRENT_LIST_DIR}/../../bin"
                       ABSOLUTE)
set(CMAKE_C_COMPILER "${_overthrow_bin}/overthrow-cc")
set(CMAKE_CXX_COMPILER "${_overthrow_bin}/overthrow-c++")
unset(_overthrow_bin)
