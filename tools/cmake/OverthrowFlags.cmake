# The handling of --ot- flags that the toolchain file and the package share.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Sets `result` to the flags in `text`, which spaces or semicolons separate.
# `wrapper` checks them, unless it has yet to be built.
function(_overthrow_read_flags result wrapper text)
  string(REGEX MATCHALL "[^; \t\r\n]+" flags "${text}")
  foreach(flag IN LISTS flags)
    if(NOT flag MATCHES "^--ot-")
      message(FATAL_ERROR "Overthrow's flags begin with --ot-, unlike '${flag}'.")
    endif()
  endforeach()
  if(flags AND EXISTS "${wrapper}")
    execute_process(COMMAND "${wrapper}" ${flags} --version OUTPUT_QUIET
                    RESULT_VARIABLE status ERROR_VARIABLE complaint)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "${complaint}")
    endif()
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Sets `result` to one option that gives the flags to C and C++ alone. As a
# group, they keep their order and their repeats.
function(_overthrow_compile_options result)
  list(JOIN ARGN " " flags)
  if(flags)
    string(REPLACE ">" "$<ANGLE-R>" flags "${flags}")
    set(flags "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${flags}>")
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
