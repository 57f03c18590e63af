// RUN: %front-end %s | %instrument > %t.ll
// RUN: FileCheck %s --implicit-check-not='call {{.*}} @__ot_' < %t.ll

#include <cstdlib>

struct Shape {
  virtual void first();
  virtual void second();
};
struct Large {
  long Words[4];
};

// CHECK-LABEL: define {{.*}} @_Z12virtualCallsP5Shape(
void virtualCalls(Shape *Self) {
  Self->first();
  Self->second();
}

// In the IR, this has the type of free.
// CHECK-LABEL: define {{.*}} @_Z15structureResult
long structureResult(Large (*Make)()) { return Make().Words[0]; }

// CHECK: musttail call {{.*}} @malloc(
void *directTail(size_t Size) { [[clang::musttail]] return malloc(Size); }

void *(*Allocate)(size_t);
// CHECK: musttail call {{.*}} %
void *indirectTail(size_t Size) { [[clang::musttail]] return Allocate(Size); }
