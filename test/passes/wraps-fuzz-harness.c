// RUN: %emit-ir -g -fplugin=%plugin -mllvm -ot-fuzz %s > %t.ll
// RUN: %opt -passes=verify -S %t.ll | FileCheck %s
// RUN: %opt -load %plugin -load-pass-plugin %plugin -ot-fuzz -passes=overthrow -S %t.ll | grep 'call.*@__ot_fuzz' | count 1
// RUN: %emit-ir -g -O2 -fplugin=%plugin -mllvm -ot-fuzz %s | %opt -passes=verify -S | grep 'call.*@__ot_fuzz'
// RUN: %emit-ir %s | not grep __ot_fuzz
// RUN: %emit-ir -DSIZE=char -fplugin=%plugin -mllvm -ot-fuzz %s 2>&1 | FileCheck %s --check-prefix=ODD --implicit-check-not=@__ot_fuzz

// ODD: warning: {{.*}}--ot-fuzz has no effect, as the harness is not int LLVMFuzzerTestOneInput(const uint8_t *, size_t)

#include <stdlib.h>
#ifndef SIZE
#define SIZE size_t
#endif

// CHECK: \09LLVMFuzzerTestOneInput\00"
// CHECK: define internal i32 @LLVMFuzzerTestOneInput.body(
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: define {{(dso_local )?}}i32 @LLVMFuzzerTestOneInput(
// CHECK-NEXT: call i32 @__ot_fuzz({{.*}}@LLVMFuzzerTestOneInput.body
// CHECK-NEXT: ret i32
int LLVMFuzzerTestOneInput(const unsigned char *Data, SIZE Size) {
  free(malloc(Size));
  return 0;
}
