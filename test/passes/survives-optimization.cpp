// RUN: %emit-ir -O2 %s | FileCheck %s
// RUN: %emit-ir -O3 %s | FileCheck %s
// Attributes that the optimizer inferred earlier must not carry over either.
// RUN: %front-end -O2 %s | %opt -passes=inferattrs | %instrument | %opt -O2 -S | FileCheck %s

#include <errno.h>
#include <stdlib.h>

extern "C" {

// CHECK-LABEL: define {{.*}} @unusedBlock(
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: icmp {{.*}} null
// CHECK: call void @__ot_free(
int unusedBlock() {
  void *Block = malloc(1);
  if (!Block)
    return 1;
  free(Block);
  return 0;
}

// CHECK-LABEL: define {{.*}} @unusedObject(
// CHECK: call {{.*}} @__ot_new(
// CHECK: call void @__ot_delete
void unusedObject() { delete new int; }

// CHECK-LABEL: define {{.*}} @readsErrno(
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: load i32
int readsErrno(void **Out) {
  errno = 0;
  void *Block = malloc(1);
  const int Error = errno;
  *Out = Block;
  return Error;
}

// CHECK-LABEL: define {{.*}} @twoSites(
// CHECK-COUNT-2: call {{.*}} @__ot_malloc(
void *twoSites(bool First) { return First ? malloc(1) : malloc(1); }

// CHECK-LABEL: define {{.*}} @twoAborts(
// CHECK-COUNT-2: call void @abort(
void twoAborts(volatile int *State) {
  if (*State == 1)
    abort();
  if (*State == 2)
    abort();
}

// CHECK-LABEL: define {{.*}} @knowsSizes(
// CHECK: ret i64 47
size_t knowsSizes(void *Old) {
  void *Plain = malloc(5);
  void *Zeroed = calloc(2, 6);
  void *Grown = realloc(Old, 30);
  return __builtin_object_size(Plain, 0) + __builtin_object_size(Zeroed, 0) +
         __builtin_object_size(Grown, 0);
}
}
