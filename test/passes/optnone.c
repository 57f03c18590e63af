// RUN: %emit-ir -g -fplugin=%plugin -mllvm -ot-optnone -O2 %s | %opt -passes=verify -S | FileCheck %s
// RUN: %emit-ir -g -fplugin=%plugin -mllvm -ot-optnone -Oz -mllvm -ot-no-alloc %s > %t.ll
// RUN: %opt -passes=verify -S %t.ll | FileCheck %s
// RUN: not grep __ot_requires %t.ll
// RUN: %emit-ir -O2 %s | not grep "attributes.*optnone"

static int helper(int X) { return X + 1; }
static inline __attribute__((always_inline)) int forced(int X) { return X * 2; }

// CHECK: define {{.*}} @user({{.*}} #[[USER:[0-9]+]]
// CHECK: alloca
// CHECK-NOT: @forced
// CHECK: call {{.*}} @helper(
// CHECK-NOT: @forced
// CHECK: attributes #[[USER]] = { noinline {{.*}}optnone
int user(int X) { return helper(X) + forced(X); }
