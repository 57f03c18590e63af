# Code that lives inside other people's programs. It is always optimized, since
# the hooks rely on tail calls, and it is machine code whatever the build asks.
function(overthrow_add_archive name output)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC overthrow_headers)
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE
    -O2 -fno-lto -fno-sanitize=all -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS
    -fno-omit-frame-pointer -fno-plt
    -fno-exceptions -fno-threadsafe-statics -fasynchronous-unwind-tables
    -fvisibility=hidden -fvisibility-inlines-hidden -ftls-model=initial-exec)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${output}
    ARCHIVE_OUTPUT_DIRECTORY "${OVERTHROW_LIB_DIR}"
    POSITION_INDEPENDENT_CODE ON)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS
  backstop/*.cpp checks/*.cpp core/*.cpp heap/*.cpp hooks/*.cpp injection/*.cpp
  options/*.cpp platform/linux/*.cpp stack/*.cpp support/*.cpp trials/*.cpp
  triggers/*.cpp autofree/*.cpp bounds/*.cpp objc/*.cpp trace/*.cpp
  vtable/*.cpp fuzz/*.cpp)
overthrow_add_archive(overthrow_runtime overthrow ${sources})
overthrow_add_archive(overthrow_shim overthrow_shim
  shim/Hooks.cpp shim/Operators.cpp autofree/Deletes.cpp)
target_compile_definitions(overthrow_shim PRIVATE OT_HIDDEN_HOOKS)

set_source_files_properties(backstop/Operators.cpp backstop/SanitizerNew.cpp shim/Operators.cpp
  fuzz/Catching.cpp
  PROPERTIES COMPILE_OPTIONS "-fexceptions;-Wno-unused-parameter")

configure_file(exports.list "${OVERTHROW_LIB_DIR}/exports.list" COPYONLY)
