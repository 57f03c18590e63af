// The hook forwards to a replaced operator, so calls to one are rewritten.
// RUN: %front-end %s | %instrument | FileCheck %s

#include <cstdlib>

// CHECK-LABEL: define {{.*}} @_Znwm(
// CHECK: call {{.*}} @__ot_malloc(
void *operator new(std::size_t Size) { return std::malloc(Size); }

void *allocate(std::size_t) __attribute__((alias("_Znwm")));

// CHECK-LABEL: define {{.*}} @_Z6directv(
// CHECK: call {{.*}} @__ot_new(i64 4,
int *direct() { return new int; }

// CHECK-LABEL: define {{.*}} @_Z12throughAliasv(
// CHECK: call {{.*}} @__ot_new(i64 5,
void *throughAlias() { return allocate(5); }
