// RUN: %cxx -g --ot-trace %s -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=overthrow:
// RUN: %cxx -O2 --ot-modules=trace %s -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=overthrow:
// RUN: env OT_OPTIONS=trace=0 %t 2>&1 | count 0
// RUN: env 'OT_OPTIONS=trace_filter=Box::*, !*::half:leaks=0' %t 2>&1 | FileCheck %s --check-prefix=SOME --implicit-check-not=overthrow:
// SOME: overthrow: [[[#]]] 1 -> Box::isFull() const
// SOME: overthrow: [[[#]]] 1 <- Box::isFull() const returns true

#include <cerrno>
#include <csetjmp>
#include <vector>

struct Box {
  bool isFull() const { return true; }
  static double half() { return 0.5; }
};
struct Pair {
  int A, B;
};
static jmp_buf Landing;

static Pair pair() { return {1, 2}; }
static void thrower() { throw 1; }
static void missesIt() {
  try {
    thrower();
  } catch (char) {
  }
}
static void jumper(int Left) {
  if (!Left)
    longjmp(Landing, 1);
  jumper(Left - 1);
}
static int sign(int Number) {
  if (Number < 0)
    // CHECK: overthrow: [[[#TID:]]] 0 -> main {{.*}}trace-calls.cpp:
    // CHECK: overthrow: [[[#TID]]] 1 -> sign(int)
    // CHECK: overthrow: [[[#TID]]] 1 <- sign(int) returns -1 {{.*}}.cpp:[[#@LINE+1]]{{$}}
    return -1;
  return 1;
}

int main() {
  std::vector<int> Untraced(3);
  errno = EDOM;
  sign(-5);
  if (errno != EDOM)
    return 1;
  // CHECK: overthrow: {{.*}} 1 -> Box::isFull() const
  // CHECK: overthrow: {{.*}} 1 <- Box::isFull() const returns true
  Box().isFull();
  // CHECK: overthrow: {{.*}} 1 -> Box::half()
  // CHECK: overthrow: {{.*}} 1 <- Box::half() returns 0.5
  Box::half();
  // CHECK: overthrow: {{.*}} 1 -> missesIt()
  // CHECK: overthrow: {{.*}} 2 -> thrower()
  // CHECK: overthrow: {{.*}} 2 <- thrower() is left by an exception
  // CHECK: overthrow: {{.*}} 1 <- missesIt() is left by an exception
  try {
    missesIt();
  } catch (int) {
  }
  // CHECK: overthrow: {{.*}} 1 -> jumper(int)
  // CHECK: overthrow: {{.*}} 2 -> jumper(int)
  // CHECK: overthrow: {{.*}} 2 <- skipped
  // CHECK: overthrow: {{.*}} 1 <- skipped
  // CHECK: overthrow: {{.*}} 1 longjmp lands in main
  if (!setjmp(Landing))
    jumper(1);
  // CHECK: overthrow: {{.*}} 1 -> pair()
  // CHECK: overthrow: {{.*}} 1 <- pair() returns a value
  pair();
  // CHECK: overthrow: {{.*}} 0 <- main returns 0
}
