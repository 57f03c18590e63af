// Only the tests' five allocations are points, none of GoogleTest's own. A failing
// EXPECT and an escaping bad_alloc have handled the failure.
// RUN: %cxx -O0 %s -lgtest -lgtest_main -pthread -o %t
// RUN: for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --engine $engine --json %t.json -- %t < /dev/null | grep 'in the test Suite.Leaks' || exit 1; \
// RUN:   %python %S/Inputs/summary.py %t.json | FileCheck %s --match-full-lines || exit 1; \
// RUN: done
// CHECK: seen=5 faulty=1 handled=3 recovered=1
// CHECK-NEXT: leak: Suite.Leaks
// CHECK-NEXT: end

// Output is not compared, so it may vary without a note.
// RUN: %exits 1 %overthrow sweep -- sh -c 'echo $$; exec %t' < /dev/null | not grep 'wrong output'

// The listener builds and links without Overthrow.
// RUN: %clangxx -Wall -Wextra -Werror -I%{build}/include %s -lgtest -lgtest_main -pthread -o %t.plain
// RUN: %t.plain | grep 'PASSED.* 5 tests'

#include <cstdlib>
#include <overthrow/gtest.h>

TEST(Suite, Expects) {
  void *block = malloc(8);
  EXPECT_NE(block, nullptr) << "a message that is too long for a short string";
  free(block);
}

TEST(Suite, Throws) { delete new int; }

TEST(Suite, Recovers) { free(malloc(8)); }

TEST(Suite, OnlyGoogleTestAllocates) {
  SCOPED_TRACE("a message that is too long for a short string");
  EXPECT_EQ(testing::PrintToString(42), "42");
}

TEST(Suite, Leaks) {
  int *first = new int;
  delete new long;
  delete first;
}
