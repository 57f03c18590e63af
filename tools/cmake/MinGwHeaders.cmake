# Microsoft's headers cannot be installed freely, so the runtime for its ABI is
# compiled with MinGW's, which describe the same C library and the same system.
# It takes only inline functions from their C++ library.

file(WRITE "${PROJECT_BINARY_DIR}/empty.cpp" "")
execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" --target=x86_64-w64-windows-gnu -fsyntax-only -v
          "${PROJECT_BINARY_DIR}/empty.cpp"
  ERROR_VARIABLE folders)
string(REGEX REPLACE ".*search starts here:\n (.*)\nEnd of search list.*" "\\1"
       folders "${folders}")
string(REPLACE "\n " ";" folders "${folders}")

# The C++ library insists on MinGW's own printf and strtod.
list(PREPEND folders "${PROJECT_BINARY_DIR}/overrides")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/overrides/bits/os_defines.h" CONTENT
     "#include_next <bits/os_defines.h>\n#undef __USE_MINGW_ANSI_STDIO\n\
#define __USE_MINGW_ANSI_STDIO 0\n")

# The compiler's own folder goes unnamed, so that clang-tidy can use its own.
set(search "")
set(option -isystem)
foreach(folder IN LISTS folders)
  if(folder MATCHES "/clang/[0-9.]+/include$")
    set(option -idirafter)
  else()
    list(APPEND search "${option}${folder}")
  endif()
endforeach()

set(flags -nostdlibinc ${search} -fno-ms-compatibility -fno-delayed-template-parsing
    -fgnuc-version=4.2.1 -U_MSC_VER -D__MINGW32__ -D__MINGW64__ -D__MSVCRT__ -D__SEH__
    -D_UCRT -D__USE_MINGW_ANSI_STDIO=0)
add_compile_options(${flags})

# The tests compile their programs in the same way.
list(JOIN flags "\"\n\"" flags)
file(WRITE "${PROJECT_BINARY_DIR}/mingw-headers.rsp" "\"${flags}\"\n")
