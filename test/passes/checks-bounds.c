// RUN: %emit-ir -O2 -fplugin=%plugin -mllvm -ot-bounds %s > %t.ll
// RUN: %opt -passes=verify -disable-output %t.ll
// RUN: FileCheck %s --implicit-check-not=sanitize_address --implicit-check-not=overthrow-pin < %t.ll
// RUN: %emit-ir -O0 -g -fplugin=%plugin -mllvm -ot-bounds %s | %opt -passes=verify -disable-output
// RUN: %emit-ir -O2 %s | not grep __ot_check_bounds

#include <stdlib.h>

void take(void *);
int Global[4];

// CHECK-LABEL: @proven(
// CHECK-NOT: @__ot_{{check|stack}}
// CHECK: ret
int *proven(unsigned Index) {
  volatile int Numbers[8];
  Numbers[3] = 1;
  Numbers[Index & 7] = 2;
  Global[Index] = Numbers[7];
  int *Block = malloc(8);
  Block[1] = 3;
  return Block;
}

// CHECK-LABEL: @escapes(
// CHECK: alloca i8, i64 42, align 16
// CHECK: call void @__ot_stack_add({{.*}}, i64 10,
// CHECK-NOT: @__ot_check_bounds
// CHECK: call void @take
// CHECK: call void @__ot_stack_drop
// CHECK-NEXT: ret
void escapes(void) {
  char Letters[10];
  take(Letters);
}

// One look-up serves both members, and a call makes it stale.
// CHECK-LABEL: @members(
// CHECK: @__ot_bounds_table
// CHECK-NOT: @__ot_bounds_table
// CHECK: call void @__ot_check_bounds({{.*}}, i64 8, i32 0,
// CHECK-NOT: @__ot_bounds_table
// CHECK: call void @__ot_check_bounds({{.*}}, i64 8, i32 1,
// CHECK-NOT: @__ot_bounds_table
// CHECK: call void @take
// CHECK: @__ot_bounds_table
long members(long *Pair) {
  Pair[1] = Pair[0];
  take(0);
  return Pair[0];
}

// CHECK-LABEL: @exempt(
// CHECK-NOT: @__ot_check_bounds
// CHECK: ret
__attribute__((disable_sanitizer_instrumentation)) int exempt(int *Number) {
  return *Number;
}
