// Only the library is traced.
// RUN: %cc --ot-trace -g -DLIBRARY -shared -fPIC %s -o %t.so
// RUN: %cc %s %t.so -o %t && %t 2>&1 | FileCheck %s --implicit-check-not='> main'
// CHECK: 0 -> outer
// CHECK-NEXT: 1 -> inner
// CHECK-NEXT: 1 <- inner returns 18446744073709551615
// CHECK-NEXT: 0 <- outer returns true
// RUN: %clang %s %t.so -o %t && %t 2>&1 | count 0

_Bool outer(void);

#ifdef LIBRARY
static unsigned long inner(void) { return -1; }
_Bool outer(void) { return inner(); }
#else
int main(void) { return !outer(); }
#endif
