// The names outlive the linker, though nothing calls them. Rows are left out.
// RUN: %clang -c -I%{source}/include %S/Inputs/print-intercepted.c -o %t.o
// RUN: echo '-fplugin=%plugin -fpass-plugin=%plugin -mllvm -ot-intercept=one,read,free,open64,a::two,one' > %t.flags
// RUN: %clang @%t.flags -O2 -fdata-sections -Wl,--gc-sections %s %t.o -o %t
// RUN: llvm-objcopy -O binary --only-section=ot_intercepts %t %t.names
// RUN: printf 'one\0a::two\0' | cmp - %t.names
// RUN: %clang @%t.flags -O2 -flto -fsanitize=address -S %s -o - | FileCheck %s

// CHECK: @ot.intercepts = private constant [11 x i8] c"one\00a::two\00", section "ot_intercepts", align 1
// CHECK: @llvm.used = {{.*}} @ot.intercepts

int main(void) {}
