// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for abi in %{abis}; do for level in -O0 -O2; do \
// RUN:   %cxx "$abi" $level --ot-trace %s -o t.exe && wine t.exe 2>&1 | FileCheck %s || exit 1; done; done
// RUN: seq 10000 > t.json && env OT_OPTIONS=trace_json=t.json wine t.exe 2>&1 | count 0
// RUN: %python -c 'import json; print(*(each["ph"] for each in json.load(open("t.json"))), sep="")' | grep -Ex 'MB{4}E(BE){2}EBEEBEiE'
// RUN: env OT_OPTIONS=trace_json=none/t.json wine t.exe 2>&1 | grep "ignoring 'trace_json"

// CHECK: 0 -> main
// CHECK-NEXT: 1 -> rethrows(
// CHECK-NEXT: 2 -> cleansUp(
// CHECK-NEXT: 3 -> shop::Till::open(int)
// CHECK-NEXT: 3 <- shop::Till::open(int) is left by an exception
// CHECK-NEXT: 3 -> shop::Till::~Till(
// CHECK-NEXT: 3 <- shop::Till::~Till({{.*}} returns
// CHECK-NEXT: 3 -> shop::Till::~Till(
// CHECK-NEXT: 3 <- shop::Till::~Till({{.*}} returns
// CHECK-NEXT: 2 <- cleansUp({{.*}} is left by an exception
// CHECK-NEXT: 2 -> shop::Till::open(int)
// CHECK-NEXT: 2 <- shop::Till::open(int) is left by an exception
// CHECK-NEXT: 1 <- rethrows({{.*}} is left by an exception
// CHECK-NEXT: 1 -> jumps(
// CHECK-NEXT: 1 <-
// CHECK-NEXT: 1 longjmp lands in main
// CHECK-NEXT: 0 <- main returns 0
#include <csetjmp>

namespace shop {
struct Till {
  static void open(int Error) { throw Error; }
  ~Till() {}
};
} // namespace shop

void cleansUp() {
  shop::Till One, Two;
  shop::Till::open(1);
}

void rethrows() {
  try {
    cleansUp();
  } catch (int) {
    shop::Till::open(2);
  }
}

static jmp_buf Landing;
void jumps() { longjmp(Landing, 1); }

int main() {
  try {
    rethrows();
  } catch (int Error) {
    if (Error != 2)
      return 1;
  }
  if (!setjmp(Landing))
    jumps();
}
