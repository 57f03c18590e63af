// RUN: %front-end -O2 %s | %instrument | %opt -O2 -S | FileCheck %s
// RUN: %emit-ir -O2 -fsanitize=address %s | FileCheck %s --check-prefix=ASAN
// RUN: %emit-ir -O2 -fsanitize=memory %s | FileCheck %s --check-prefix=MSAN

#include <stdlib.h>

int more(void);
void fill(void **);

// CHECK-LABEL: define {{.*}} @pointer(
// CHECK: [[BLOCK:%[0-9a-z]+]] = {{.*}}call {{.*}} @__ot_malloc(
// CHECK: store volatile {{.*}} [[BLOCK]],
// CHECK-NEXT: call void @__ot_exit(
void pointer(void) {
  void *Block = malloc(1);
  while (more())
    ;
  exit(0);
}

// CHECK-LABEL: define {{.*}} @aggregate(
// CHECK: [[BLOCK:%[0-9a-z]+]] = {{.*}}call {{.*}} @__ot_malloc(
// CHECK: store {{.*}} [[BLOCK]],
// CHECK: store volatile
// CHECK-NEXT: call void @__ot_exit_now(
void aggregate(void) {
  struct {
    int Count;
    void *Blocks[2];
  } List;
  List.Blocks[1] = malloc(1);
  _Exit(0);
}

// CHECK-LABEL: define {{.*}} @outOfScope(
// CHECK-NOT: store volatile
// CHECK: call void @__ot_exit(
void outOfScope(void) {
  {
    void *Gone;
    fill(&Gone);
  }
  exit(0);
}

// The array exists at the first exit only.
// CHECK-LABEL: define {{.*}} @variableLength(
// CHECK: alloca {{.*}}, i64 %
// CHECK: store volatile
// CHECK: call void @__ot_exit(i32 1,
void variableLength(size_t Count) {
  if (Count) {
    void *Blocks[Count];
    fill(Blocks);
    exit(1);
  }
  exit(0);
}

// ASAN-LABEL: define {{.*}} @unset(
// ASAN-NOT: call void @__asan_report_load
// ASAN: call void @__ot_exit(
// MSAN-LABEL: define {{.*}} @unset(
// MSAN-NOT: call void @__msan_warning
// MSAN: call void @__ot_exit(
void unset(void) {
  void *Maybe;
  fill(&Maybe);
  exit(0);
}
