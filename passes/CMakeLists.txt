# The passes are apart from the entry point so that unit tests can link them.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(overthrow_passes OBJECT ${sources})
overthrow_build_by_folder(overthrow_passes)
overthrow_precompile(overthrow_passes
  <llvm/IR/DebugInfo.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>)
target_include_directories(overthrow_passes PUBLIC .)
foreach(folder IN LISTS LLVM_INCLUDE_DIRS)
  # Debian's libc++abi puts headers there that would hide libstdc++'s.
  if(EXISTS "${folder}/cxxabi.h")
    set(links "${CMAKE_CURRENT_BINARY_DIR}/llvm${LLVM_VERSION_MAJOR}-headers")
    file(MAKE_DIRECTORY "${links}")
    foreach(part IN ITEMS llvm llvm-c)
      file(CREATE_LINK "${folder}/${part}" "${links}/${part}" SYMBOLIC)
    endforeach()
    set(folder "${links}")
  endif()
  target_include_directories(overthrow_passes SYSTEM PUBLIC "${folder}")
endforeach()
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(overthrow_passes PUBLIC ${llvm_definitions} -fno-rtti)
target_link_libraries(overthrow_passes PUBLIC overthrow_headers)

# LLVM's own symbols come from the program that loads the plugin.
add_library(overthrow_plugin MODULE HostVersion.cpp Options.cpp Plugin.cpp)
target_link_libraries(overthrow_plugin PRIVATE overthrow_passes)
set_target_properties(overthrow_plugin PROPERTIES
  PREFIX ""
  SUFFIX ".so"
  OUTPUT_NAME "overthrow-llvm${LLVM_VERSION_MAJOR}"
  LIBRARY_OUTPUT_DIRECTORY "${OVERTHROW_LIB_DIR}")
set_target_properties(overthrow_passes overthrow_plugin PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VISIBILITY_INLINES_HIDDEN ON)

if(APPLE)
  target_link_options(overthrow_plugin PRIVATE LINKER:-undefined,dynamic_lookup)
else()
  # Another LLVM lacks some of these symbols. Binding them lazily lets the
  # plugin load far enough to say what is wrong.
  target_link_options(overthrow_plugin PRIVATE LINKER:-z,lazy)
endif()
