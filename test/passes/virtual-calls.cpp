// RUN: %emit-ir -fplugin=%plugin -mllvm -ot-vtable-diag %s -Xclang -fwhole-program-vtables > %t.ll
// RUN: FileCheck %s --check-prefixes=CHECK,TYPED < %t.ll \
// RUN:   --implicit-check-not='call {{.*}}type.test' \
// RUN:   --implicit-check-not='call void @__ot_vcall'
// RUN: %opt -passes=verify -disable-output %t.ll
// RUN: %emit-ir -fplugin=%plugin -mllvm -ot-vtable-diag %s | FileCheck %s --implicit-check-not='call void @__ot_vcall'
// RUN: %emit-ir %s | not grep __ot_vcall

// TYPED: [[BASE:@ot.class[.0-9]*]] = {{.*}} c"4Base\00"

struct Large {
  long words[8];
};
struct Base {
  virtual int first();
  virtual Large second();
  virtual ~Base();
};
struct Shared : virtual Base {
  long member;
};
struct Operations {
  int (**table)(Operations *);
} global;

extern "C" {
// CHECK-LABEL: define {{.*}}@plain(
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 0,
// TYPED-SAME: [[BASE]]
// CHECK: load
int plain(Base *base) { return base->first(); }

// CHECK-LABEL: define {{.*}}@returnsInMemory(
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 1,
long returnsInMemory(Base *base) { return base->second().words[0]; }

// CHECK-LABEL: define {{.*}}@destroys(
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 3,
void destroys(Base *base) { delete base; }

// CHECK-LABEL: define {{.*}}@throughMember(
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 %
int throughMember(Base *base, int (Base::*method)()) {
  return (base->*method)();
}

// CHECK-LABEL: define {{.*}}@throughVirtualBase(
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 -1,
// CHECK: call void @__ot_vcall({{[^,]*}}, i64 0,
int throughVirtualBase(Shared *shared) { return shared->first(); }

// CHECK-LABEL: define {{.*}}@throughOwnTables(
int throughOwnTables(Operations *given) {
  Operations local = *given;
  return given->table[1](given) + global.table[1](&global) +
         (*(int (***)(Operations *))&local)[1](&local);
}
}
