// Every replaceable operator new and delete reaches its own hook.
// RUN: %front-end -std=c++17 -fsized-deallocation %s | %instrument | FileCheck %s
// RUN: %emit-ir -O2 -std=c++17 -fsized-deallocation %s | FileCheck %s

#include <new>

constexpr std::align_val_t Alignment{64};

void scalar(void **Out) {
  // CHECK: call {{.*}} @__ot_new(i64 8,
  Out[0] = operator new(8);
  // CHECK: call {{.*}} @__ot_new_nothrow(i64 8,
  Out[1] = operator new(8, std::nothrow);
  // CHECK: call {{.*}} @__ot_new_aligned(i64 8, i64 64,
  Out[2] = operator new(8, Alignment);
  // CHECK: call {{.*}} @__ot_new_aligned_nothrow(i64 8, i64 64,
  Out[3] = operator new(8, Alignment, std::nothrow);

  // CHECK: call void @__ot_delete(
  operator delete(Out[0]);
  // CHECK: call void @__ot_delete_nothrow(
  operator delete(Out[1], std::nothrow);
  // CHECK: call void @__ot_delete_sized({{.*}}, i64 8,
  operator delete(Out[2], 8);
  // CHECK: call void @__ot_delete_aligned({{.*}}, i64 64,
  operator delete(Out[3], Alignment);
  // CHECK: call void @__ot_delete_aligned_nothrow({{.*}}, i64 64,
  operator delete(Out[4], Alignment, std::nothrow);
  // CHECK: call void @__ot_delete_sized_aligned({{.*}}, i64 8, i64 64,
  operator delete(Out[5], 8, Alignment);
}

void array(void **Out) {
  // CHECK: call {{.*}} @__ot_new_array(i64 8,
  Out[0] = operator new[](8);
  // CHECK: call {{.*}} @__ot_new_array_nothrow(i64 8,
  Out[1] = operator new[](8, std::nothrow);
  // CHECK: call {{.*}} @__ot_new_array_aligned(i64 8, i64 64,
  Out[2] = operator new[](8, Alignment);
  // CHECK: call {{.*}} @__ot_new_array_aligned_nothrow(i64 8, i64 64,
  Out[3] = operator new[](8, Alignment, std::nothrow);

  // CHECK: call void @__ot_delete_array(
  operator delete[](Out[0]);
  // CHECK: call void @__ot_delete_array_nothrow(
  operator delete[](Out[1], std::nothrow);
  // CHECK: call void @__ot_delete_array_sized({{.*}}, i64 8,
  operator delete[](Out[2], 8);
  // CHECK: call void @__ot_delete_array_aligned({{.*}}, i64 64,
  operator delete[](Out[3], Alignment);
  // CHECK: call void @__ot_delete_array_aligned_nothrow({{.*}}, i64 64,
  operator delete[](Out[4], Alignment, std::nothrow);
  // CHECK: call void @__ot_delete_array_sized_aligned({{.*}}, i64 8, i64 64,
  operator delete[](Out[5], 8, Alignment);
}
