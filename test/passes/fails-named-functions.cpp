// RUN: %clang -c -I%{source}/include %S/Inputs/print-intercepted.c -o %t.o
// RUN: echo '-g -fplugin=%plugin -fpass-plugin=%plugin -mllvm "-ot-intercept=many, db::Table::has" -mllvm -ot-intercept=db::half,_ZL4noteh,db::find,big,small,quit' > %t.flags
// RUN: %clangxx @%t.flags -c %s -o %t.0.o 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
// RUN: %clangxx %t.0.o %t.o -o %t && %t | FileCheck %s
// RUN: %clangxx @%t.flags -O2 %s %t.o -o %t && %t | FileCheck %s
// RUN: %front-end -g %s | %instrument -load=%plugin -ot-intercept=many,db::half | %opt -S > %t.once
// RUN: %instrument -load=%plugin -ot-intercept=many,db::half < %t.once | diff - %t.once

#include <stdio.h>

extern long Given;

struct Big {
  long Parts[4];
};
struct Small {
  int Low, High;
};
struct Guard {
  ~Guard() { fflush(nullptr); }
};

extern "C" long many(Big, ...) { return 1; }
static void note(unsigned char) { dprintf(1, "noted\n"); }
Big big() { return {}; }
Small small() { return {}; }
[[noreturn]] void quit() { __builtin_trap(); }

namespace db {
struct Table {
  bool has(signed char, bool) { return false; }
};
template <typename T> T half(T Value) { return Value / 2; }
namespace {
__attribute__((abi_tag("v2"))) const char *find() { return ""; }
} // namespace
} // namespace db

int main(int Count, char **) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  Guard Cleanup;
  // CHECK: named many i?iiiiiiiiiii 0 1 2 3 4 5 6 7 8 9 10 11 at
  // CHECK-NEXT: = -1
  dprintf(1, "= %ld\n", many({}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
  // CHECK-NEXT: named db::half dd 2.5 at
  // CHECK-NEXT: = -1.0
  dprintf(1, "= %.1f\n", db::half(2.5f));
  // CHECK-NEXT: named _ZL4noteh vi 200 at
  note(200);
  Given = 2;
  // CHECK-NEXT: named db::Table::has bpii ptr -7 1 at
  // CHECK-NEXT: = 1
  dprintf(1, "= %d\n", db::Table().has(-7, true));
  Given = 0;
  // CHECK-NEXT: named db::find p at
  // CHECK-NEXT: = (nil)
  dprintf(1, "= %p\n", db::find());

  // WARN: warning: overthrow: 'big' is not intercepted, because its result
  // WARN: warning: overthrow: 'small' is not intercepted, because its result
  // WARN: warning: overthrow: 'quit' is not intercepted, because it never
  big(), big(), small();
  if (Count > 1)
    quit();
  // CHECK-NEXT: fflush ip null
}
