// RUN: %cxx --ot-modules=vtable -O0 %s -o %t && %t 2>&1 | FileCheck %s
// RUN: %cxx --ot-modules=all --ot-no-trace --ot-vtable-diag -O2 -g %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=overthrow:
// RUN: env OT_OPTIONS=vtable=0 %t 2>&1 | count 0
// RUN: %cxx --ot-modules=vtable --ot-vtable-diag -static %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=overthrow:
// RUN: %cxx --ot-modules=vtable --ot-vtable-diag -s %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=STRIPPED
// RUN: %cxx --ot-modules=vtable --ot-vtable-diag -fno-rtti %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=BARE --implicit-check-not=crash
// RUN: %cxx --ot-vcall-trace -O2 %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=LOG --implicit-check-not=vtable:

// CHECK: overthrow: vtable: static type Root, dynamic type Left
// CHECK-NEXT: first used in {{.*}}vtable-dump.cpp:
// CHECK-NEXT: it is part of the construction vtable for Left-in-Both
// CHECK: > [0] {{.*}}Left::name()
// CHECK: overthrow: vtable: static type Right, dynamic type Both
// CHECK: for the base at offset 16
// CHECK-NEXT: > [0] non-virtual thunk to Both::side()
// CHECK-NEXT: overthrow: vtable: static type unknown, dynamic type Both
// CHECK: overthrow: vtable: static type Root, dynamic type Both
// CHECK: [0] virtual thunk to Both::name()
// CHECK-NEXT: [1] virtual thunk to Both::~Both()
// CHECK-NEXT: > [2] virtual thunk to Both::~Both()
// CHECK-NOT: {{.}}

// STRIPPED: static type Right, dynamic type Both
// STRIPPED: > [0] {{.*}}.tmp+0x

// BARE: static type Right, dynamic type unknown
// BARE: it is part of the vtable for Both
// BARE-NEXT: it has no type information

// LOG: vcall: {{.*}}Left::name() (slot 0, static type Root, dynamic type Left)
// LOG-COUNT-3: Both::side() (slot 0, static type Right, dynamic type Both) on
// LOG-NEXT: Both::side() (slot 0, static type unknown, dynamic type Both) on

struct Root {
  virtual int name() { return 0; }
  virtual ~Root() = default;
  long root = 0;
};
static int ask(Root *root) { return root->name(); }

struct Left : virtual Root {
  Left() { left = ask(this); }
  int name() override { return 1; }
  long left;
};
struct Right {
  virtual int side() { return 2; }
};
struct Both : Left, Right {
  int name() override { return 3; }
  int side() override { return 4; }
};

int main() {
  Both *both = new Both;
  Right *right = both;
  int sum = both->left;
  for (int i = 0; i < 3; ++i)
    sum += right->side();
  int (Right::*method)() = &Right::side;
  sum += (right->*method)();
  delete static_cast<Root *>(both);
  return sum != 17;
}
