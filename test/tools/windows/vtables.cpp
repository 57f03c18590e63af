// The checks of virtual calls on Microsoft's layout.
// REQUIRES: microsoft-abi
// RUN: for level in -O0 -O2; do %mscxx $level --ot-vtable-diag --ot-vcall-trace %s -o %t.exe && \
// RUN:   wine %t.exe - 2>&1 | FileCheck %s --check-prefix=LOG --implicit-check-not=overthrow: || exit 1; done
// RUN: for fault in n N f F z w c t h i; do status=0; \
// RUN:   env OT_OPTIONS=vcall_trace=0 wine %t.exe $fault 2>&1 || status=$?; echo "status $status"; done | FileCheck %s
// RUN: %mscxx --ot-modules=vtable %s -o %t.exe && wine %t.exe - 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: %mscxx --ot-vtable-diag -fno-rtti -Xclang -fno-rtti-data %s -o %t.exe && wine %t.exe - 2>&1 | count 0

// LOG: overthrow: vcall: {{.*}}Left::area{{.*}} (slot 0, static type Shape, dynamic type Left)
// LOG: overthrow: vcall: {{.*}}Both::side{{.*}} (slot 0, static type Right, dynamic type Both)
// LOG: overthrow: vcall: {{.*}}Both::name{{.*}} (slot 0, static type Named, dynamic type Both)
// LOG: overthrow: vcall: {{.*}}Both::area{{.*}} (slot 0, static type Shape, dynamic type Both)
// LOG: overthrow: vcall: {{.*}} (slot 1, static type Shape, dynamic type Both)

// DUMP: vtable: static type Named, dynamic type Both
// DUMP: for the base at offset 8
// DUMP-NEXT: > [0] Both::name
// DUMP-NEXT: vtable: static type Shape, dynamic type Both
// DUMP: > [0] {{.*}}Both::area
// DUMP-NEXT: [1] {{.*}}Both::`{{.*}} deleting destructor'
// DUMP-NOT: [2]

// CHECK: crash: a virtual call on a null object (static type Shape)
// CHECK-NEXT: in measure{{.*}}vtables.cpp:
// CHECK: status [[#ABORTED:]]
// CHECK-NEXT: crash: a virtual call on a null object
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: use-after-free: a virtual call on a freed object (static type
// CHECK: the block was freed by operator delete
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: use-after-free: a virtual call on a freed object
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: no vtable: its vtable pointer is null
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: no vtable: its vtable pointer is wild
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: to a target that is not code
// CHECK: status [[#ABORTED]]
// CHECK-NEXT: of the unrelated type Right (static type Shape)
// CHECK: status 0
// CHECK-NEXT: through a foreign vtable
// CHECK: status 0
// CHECK-NEXT: through a vtable with no valid type information
// CHECK: status 0

struct Shape {
  virtual int area() { return 0; }
  virtual ~Shape() = default;
  long Sides = 0;
};
__attribute__((noinline)) int measure(Shape *Any) { return Any->area(); }

struct Left : virtual Shape {
  Left() { measure(this); }
  int area() override { return 0; }
};
__attribute__((noinline)) int measure(Left *Any) { return Any->area(); }

struct Right {
  virtual int side() { return 0; }
};
struct Named {
  virtual int name() { return 0; }
};
struct Both : Left, Right, Named {
  int area() override { return 1; }
  int side() override { return 2; }
  int name() override { return 4; }
};

static int standIn(void *) { return 0; }
static const char Text[64] = "neither code nor type information";
const void *NotCode[] = {nullptr, Text}, *Forged[] = {Text, (void *)standIn};

static int measureWith(const void *Table) {
  Shape Made;
  *(const void *volatile *)&Made = Table;
  return measure(&Made);
}

template <typename T> static int measureFreed() {
  T *Object = new T;
  delete Object;
  return measure(Object);
}

int main(int, char **Argv) {
  Right Stranger;
  const void *OnStack[] = {nullptr, (void *)standIn};
  switch (Argv[1][0]) {
  case 'n':
    return measure((Shape *)nullptr);
  case 'N':
    return measure((Left *)nullptr);
  case 'f':
    return measureFreed<Shape>();
  case 'F':
    return measureFreed<Left>();
  case 'z':
    return measureWith(nullptr);
  case 'w':
    return measureWith((void *)0x1238);
  case 'c':
    return measureWith(NotCode + 1);
  case 't':
    return measure((Shape *)&Stranger);
  case 'h':
    return measureWith(OnStack + 1);
  case 'i':
    return measureWith(Forged + 1);
  }
  Both *Whole = new Both;
  int Sum = static_cast<Right *>(Whole)->side();
  Sum += Whole->name();
  Sum += measure(static_cast<Left *>(Whole));
  delete Whole;
  return Sum != 7;
}
