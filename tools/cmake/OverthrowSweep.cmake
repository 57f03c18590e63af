# overthrow_add_sweep(NAME name COMMAND program [argument...]
#                     [OPTIONS option...] [WORKING_DIRECTORY folder])
# overthrow_add_sweep(TARGET [OPTIONS option...] [WORKING_DIRECTORY folder])
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(overthrow_add_sweep)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;WORKING_DIRECTORY" "COMMAND;OPTIONS")
  if(NOT DEFINED arg_COMMAND AND TARGET "${arg_UNPARSED_ARGUMENTS}")
    set(arg_COMMAND "${arg_UNPARSED_ARGUMENTS}")
    if(NOT DEFINED arg_NAME)
      set(arg_NAME "${arg_COMMAND}.sweep")
    endif()
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND)
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "overthrow_add_sweep takes one executable target, or "
                        "NAME and COMMAND, but got '${given}'.")
  endif()
  if(NOT DEFINED arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  list(GET arg_COMMAND 0 program)
  if(TARGET "${program}")
    get_target_property(type "${program}" TYPE)
    if(NOT type STREQUAL "EXECUTABLE")
      message(FATAL_ERROR "overthrow_add_sweep: '${program}' is not an "
                          "executable. Sweep a program that uses it.")
    endif()
    string(LENGTH "${program}" length)
    string(SUBSTRING "${arg_COMMAND}" ${length} -1 arguments)
    set(arg_COMMAND "$<TARGET_FILE:${program}>${arguments}")
  endif()

  # Expanding a list would drop its empty arguments.
  get_property(bin GLOBAL PROPERTY OVERTHROW_BIN_DIR)
  set(start "${bin}/overthrow" sweep)
  set(separator --)
  set(words "")
  foreach(word IN LISTS start arg_OPTIONS separator arg_COMMAND)
    string(APPEND words " [=====[${word}]=====]")
  endforeach()
  cmake_language(EVAL CODE "add_test(NAME \"\${arg_NAME}\" COMMAND ${words}
                            WORKING_DIRECTORY \"\${arg_WORKING_DIRECTORY}\")")
  # A sweep uses every core, and budgets the memory as if it were alone.
  set_tests_properties("${arg_NAME}" PROPERTIES LABELS overthrow RUN_SERIAL ON)

  if(TARGET overthrow AND TARGET overthrow-cc AND NOT TARGET overthrow_for_sweeps)
    # Overthrow may be a subproject under EXCLUDE_FROM_ALL.
    add_custom_target(overthrow_for_sweeps ALL)
    add_dependencies(overthrow_for_sweeps overthrow)
  endif()
endfunction()

cmake_policy(POP)
