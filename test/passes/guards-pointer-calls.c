// RUN: %front-end %s | %instrument | FileCheck %s
// RUN: %emit-ir -O2 %s | FileCheck %s --check-prefix=RESOLVED

#include <stdlib.h>

struct Hooks {
  void *(*Allocate)(size_t);
  void (*Release)(void *);
};

// CHECK: @Defaults = {{.*}} @malloc, {{.*}} @free
// CHECK-NOT: section "ot_sites"
struct Hooks Defaults = {malloc, free};

// CHECK-LABEL: define {{.*}} @allocate(
// CHECK: icmp eq {{.*}} [[FP:%[0-9]+]], @malloc
// CHECK: call {{.*}} @__ot_malloc(i64 24,
// CHECK: icmp eq {{.*}} [[FP]], @valloc
// CHECK: call {{.*}} @__ot_valloc(i64 24,
// CHECK: call {{.*}} [[FP]](i64 noundef 24)
// CHECK: [[RESULT:%[0-9]+]] = phi
// CHECK-NEXT: ret {{.*}} [[RESULT]]
void *allocate(void) { return Defaults.Allocate(24); }

// This looks much like a virtual call.
struct Object {
  const struct Hooks *Operations;
};
// CHECK-LABEL: define {{.*}} @release(
// CHECK: icmp eq {{.*}} @free
// CHECK: call void @__ot_free(
void release(struct Object *Self) { Self->Operations->Release(Self); }

// CHECK-LABEL: define {{.*}} @isDefault(
// CHECK: icmp eq {{.*}}, @malloc
int isDefault(void) { return Defaults.Allocate == malloc; }

// CHECK-LABEL: define {{.*}} @otherType(
// CHECK-NOT: icmp
// CHECK: ret
void *otherType(void *(*Make)(int)) { return Make(1); }

// RESOLVED-LABEL: define {{.*}} @knownAllocator(
// RESOLVED-NEXT: call {{.*}} @__ot_malloc(i64 1,
// RESOLVED-NEXT: ret
void *knownAllocator(void) {
  void *(*Allocate)(size_t) = malloc;
  return Allocate(1);
}

void *fromPool(size_t);
// RESOLVED-LABEL: define {{.*}} @knownOther(
// RESOLVED-NEXT: call {{.*}} @fromPool(
// RESOLVED-NEXT: ret
void *knownOther(void) {
  void *(*Allocate)(size_t) = fromPool;
  return Allocate(1);
}
