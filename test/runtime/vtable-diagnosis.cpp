// RUN: %cxx --ot-vtable-diag -O0 %s -o %t.0
// RUN: %cxx --ot-vtable-diag --ot-modules=none -O2 %s -o %t.2
// RUN: for p in %t.0 %t.2; do for c in n N f F u z w c t h i; do \
// RUN:   status=0; $p $c 2>&1 || status=$?; echo "status $status"; \
// RUN:   done 2> /dev/null | FileCheck %s || exit 1; done

// CHECK: crash: a virtual call on a null object (static type Shape)
// CHECK-NEXT: in {{.*}}vtable-diagnosis.cpp:
// CHECK: status 134
// CHECK-NEXT: crash: a virtual call on a null object
// CHECK: status 134
// CHECK-NEXT: use-after-free: a virtual call on a freed object (static type
// CHECK: the block was freed by operator delete
// CHECK: the block was allocated by operator new
// CHECK: status 134
// CHECK-NEXT: use-after-free: a virtual call on a freed object
// CHECK: status 134
// CHECK-NEXT: on an object in unreadable memory
// CHECK: status 134
// CHECK-NEXT: no vtable: its vtable pointer is null
// CHECK: status 134
// CHECK-NEXT: no vtable: its vtable pointer is wild
// CHECK: status 134
// CHECK-NEXT: to a target that is not code
// CHECK: status 134
// CHECK-NEXT: of the unrelated type Stranger (static type Shape)
// CHECK-NOT: overthrow:
// CHECK: status 0
// CHECK-NEXT: through a foreign vtable
// CHECK: status 0
// CHECK-NEXT: through a vtable with no valid type information
// CHECK: status 0

#include <cstring>
#include <new>
#include <sys/mman.h>

struct Shape {
  virtual int area() { return 0; }
  virtual ~Shape() = default;
  long sides = 0;
};
struct Shared : virtual Shape {};
struct Stranger {
  virtual int other() { return 0; }
};

__attribute__((noinline)) int measure(Shape *shape) { return shape->area(); }
__attribute__((noinline)) int measure(Shared *shared) { return shared->area(); }

static int standIn(void *) { return 0; }
static const char text[64] = "neither code nor type information";
static const void *const notCode[] = {nullptr, nullptr, text};
static const void *const noType[] = {nullptr, text, (void *)standIn};

static int measureWith(const void *table) {
  Shape shape;
  std::memcpy((void *)&shape, &table, sizeof table);
  return measure(&shape);
}

template <typename T> static int measureFreed() {
  T *object = new T;
  measure(object);
  delete object;
  return measure(object);
}

static int measureUnmapped() {
  void *page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Shape *shape = new (page) Shape;
  measure(shape);
  munmap(page, 4096);
  return measure(shape);
}

int main(int, char **argv) {
  Stranger stranger;
  const void *onStack[] = {nullptr, nullptr, (void *)standIn};
  switch (argv[1][0]) {
  case 'n':
    return measure((Shape *)nullptr);
  case 'N':
    return measure((Shared *)nullptr);
  case 'f':
    return measureFreed<Shape>();
  case 'F':
    return measureFreed<Shared>();
  case 'u':
    return measureUnmapped();
  case 'z':
    return measureWith(nullptr);
  case 'w':
    return measureWith((void *)0x1238);
  case 'c':
    return measureWith(notCode + 2);
  case 't':
    return measure((Shape *)&stranger) + measure((Shape *)&stranger);
  case 'h':
    return measureWith(onStack + 2);
  case 'i':
    return measureWith(noType + 2);
  }
}
