// RUN: %clang -fplugin=%plugin -fpass-plugin=%plugin -mllvm -ot-modules=trace -std=c++20 -g -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes=verify -disable-output %t.ll
// RUN: FileCheck %s < %t.ll

struct Small {
  int A, B;
};
struct Large {
  long A[4];
};

extern "C" {
void mayThrow();

// CHECK-LABEL: define {{.*}} @nothing(
// CHECK: call void @__ot_trace_enter(
// CHECK: invoke void @mayThrow(
// CHECK: call void @__ot_trace_exit_void(
// CHECK: cleanup
// CHECK-NEXT: call void @__ot_trace_exit_unwind(
// CHECK-NEXT: resume
void nothing() { mayThrow(); }

// CHECK-LABEL: define {{.*}} @negative(
// CHECK: @__ot_trace_exit_int(i64 -1,
int negative() { return -1; }

// CHECK-LABEL: define {{.*}} @large(
// CHECK: @__ot_trace_exit_unsigned(i64 4294967295,
unsigned large() { return -1; }

// CHECK-LABEL: define {{.*}} @truth(
// CHECK: @__ot_trace_exit_bool(i32 1,
bool truth() { return true; }

// CHECK-LABEL: define {{.*}} @pointer(
// CHECK: @__ot_trace_exit_pointer({{ptr|i8\*}} null,
long *pointer() { return nullptr; }

// CHECK-LABEL: define {{.*}} @half(
// CHECK: @__ot_trace_exit_float(double 5.0{{.*}}e-01,
long double half() { return 0.5; }

// CHECK-LABEL: define {{.*}} @inRegisters(
// CHECK: @__ot_trace_exit_other(
Small inRegisters() { return {}; }

// CHECK-LABEL: define {{.*}} @inMemory(
// CHECK: @__ot_trace_exit_other(
Large inMemory() { return {}; }

// CHECK-LABEL: define {{.*}} @last(
// CHECK: @__ot_trace_exit_other(
// CHECK-NEXT: musttail call
int last() { [[clang::musttail]] return negative(); }

// CHECK-LABEL: define {{.*}} @catchesSome(
// CHECK: landingpad
// CHECK-NEXT: cleanup
// CHECK-NEXT: catch
void catchesSome() {
  try {
    mayThrow();
  } catch (int) {
  }
}
}
