file(GLOB sources CONFIGURE_DEPENDS *.cpp posix/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Main[^/]+$")
add_library(overthrow_wrapper STATIC ${sources})
overthrow_build_by_folder(overthrow_wrapper)
target_link_libraries(overthrow_wrapper PUBLIC overthrow_toolchain overthrow_headers)

add_executable(overthrow-cc MainC.cpp)
add_executable(overthrow-cxx MainCxx.cpp)
set_target_properties(overthrow-cxx PROPERTIES OUTPUT_NAME "overthrow-c++")

foreach(wrapper IN ITEMS overthrow-cc overthrow-cxx)
  target_link_libraries(${wrapper} PRIVATE overthrow_wrapper)
  add_dependencies(${wrapper} overthrow_plugin overthrow_runtime overthrow_shim
                   overthrow_header_copies)
  # In its depend mode, ccache sees the wrapper's date and nothing of the plugin.
  set_property(TARGET ${wrapper} APPEND
               PROPERTY LINK_DEPENDS "$<TARGET_FILE:overthrow_plugin>")
endforeach()

configure_file(ccache-marks.inc "${OVERTHROW_LIB_DIR}/ccache-marks.inc" COPYONLY)
