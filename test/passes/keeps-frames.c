// RUN: %emit-ir -O2 -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-unwind-tables %s | FileCheck %s

// CHECK: define {{.*}} @forward({{.*}} [[INSTRUMENTED:#[0-9]+]] prefix
// CHECK: define {{.*}} @bare({{.*}} [[NAKED:#[0-9]+]] {
// CHECK: attributes [[INSTRUMENTED]] = {{.*}} uwtable {{.*}}"disable-tail-calls"="true" "frame-pointer"="all"
// CHECK: attributes [[NAKED]] =
// CHECK-NOT: "disable-tail-calls"

int next(void);
int forward(void) { return next(); }

__attribute__((naked)) void bare(void) { __asm__("ret"); }
