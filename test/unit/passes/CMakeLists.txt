if(TARGET LLVM)
  set(llvm_libraries LLVM)
else()
  llvm_map_components_to_libnames(llvm_libraries analysis core transformutils)
endif()

overthrow_add_unit_test(call_table_test CallTableTest.cpp
  LIBRARIES overthrow_passes ${llvm_libraries})
